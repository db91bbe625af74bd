"""Censuses and samples, and the ways to spread them over time and machines."""
