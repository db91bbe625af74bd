//! The point nearest to the origin in a convex hull that grows, by Wolfe's method.
//!
//! This only steers a search. Rounding here can cost time, and never the right answer.

const NEGLIGIBLE: f64 = 1e-10;

/// A corner of the hull, and its share in the nearest point.
#[derive(Clone)]
pub struct Corner<T> {
    pub at: Vec<f64>,
    pub weight: f64,
    pub label: T,
}

/// Keeps only the corners that the nearest point needs.
pub struct NearestPoint<T> {
    pub corners: Vec<Corner<T>>,
}

impl<T> NearestPoint<T> {
    /// The hull of some of another hull's corners.
    pub fn of(mut corners: Vec<Corner<T>>) -> Self {
        let total: f64 = corners.iter().map(|corner| corner.weight).sum();
        corners.iter_mut().for_each(|corner| corner.weight /= total);
        let mut nearest_point = Self { corners };
        nearest_point.settle();
        nearest_point
    }

    pub fn nearest(&self, dimensions: usize) -> Vec<f64> {
        let along = |axis: usize| self.corners.iter().map(|c| c.weight * c.at[axis]).sum();
        (0..dimensions).map(along).collect()
    }

    /// Adds a corner, and says whether it was of use.
    pub fn add(&mut self, at: Vec<f64>, label: T) -> bool {
        let weight = if self.corners.is_empty() { 1.0 } else { 0.0 };
        self.corners.push(Corner { at, weight, label });
        let settled = self.settle();
        self.corners.retain(|corner| corner.weight > 0.0);
        settled
    }

    /// Moves towards the nearest point of the corners' plane, dropping each corner whose weight
    /// reaches zero on the way, until that point lies inside.
    fn settle(&mut self) -> bool {
        while let Some(goal) = self.nearest_in_plane() {
            let reach = |(corner, &to): (&Corner<T>, &f64)| match to < 0.0 {
                true => corner.weight / (corner.weight - to),
                false => 1.0,
            };
            let way = self.corners.iter().zip(&goal).map(reach).fold(1.0, f64::min);
            for (corner, to) in self.corners.iter_mut().zip(goal) {
                corner.weight += way * (to - corner.weight);
            }
            self.corners.retain(|corner| corner.weight > NEGLIGIBLE);
            if way == 1.0 || way == 0.0 {
                return way == 1.0;
            }
        }
        false
    }

    /// Solves (G + 1) w = 1 for the Gram matrix G, and scales w to sum to one. There is no answer
    /// if a corner lies in the plane of the others.
    fn nearest_in_plane(&self) -> Option<Vec<f64>> {
        let size = self.corners.len();
        let mut lower = vec![0.0; size * size];
        let mut weights = vec![1.0; size];
        for (row, corner) in self.corners.iter().enumerate() {
            for column in 0..=row {
                let known = dot(&lower[row * size..][..column], &lower[column * size..]);
                let rest = 1.0 + dot(&corner.at, &self.corners[column].at) - known;
                lower[row * size + column] = match column < row {
                    true => rest / lower[column * size + column],
                    false if rest > NEGLIGIBLE => rest.sqrt(),
                    false => return None,
                };
            }
            let known = dot(&lower[row * size..][..row], &weights);
            weights[row] = (1.0 - known) / lower[row * size + row];
        }
        for row in (0..size).rev() {
            let known: f64 = (row + 1..size).map(|i| lower[i * size + row] * weights[i]).sum();
            weights[row] = (weights[row] - known) / lower[row * size + row];
        }
        let total: f64 = weights.iter().sum();
        (total > 0.0).then(|| weights.iter().map(|weight| weight / total).collect())
    }
}

pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
