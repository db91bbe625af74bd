// A second program for the censuses of distinct cards. It shares no code with the library.
//
//   c++ -O2 -std=c++17 atlas/comparison_tree.cpp -o tree
//   ./tree CARDS bataille|codeforces [quick]
//
// It prints the counts as JSON. With `quick` it skips the deals behind each loop, and takes the
// endless deals to be those that nobody wins. Without, it checks that all the deals add up.
//
// Cards are played unnamed, and play branches wherever the comparisons so far do not say which of two
// takes. The deals behind a leaf are the linear extensions of its order: docs/comparison-tree.md.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <vector>

using Count = unsigned __int128;
using Pile = unsigned __int128;  // five bits for each card, the top card lowest
using Cards = std::uint32_t;     // a bit for each card

constexpr int MOST_CARDS = 25;

int deck_size;
bool loser_first, is_quick;

int lowest(Cards cards) { return __builtin_ctz(cards); }

[[noreturn]] void fail(const char *message) {
  std::cerr << message << '\n';
  std::exit(2);
}

struct Game {
  Pile piles[2];
  int sizes[2];
  int battles;
  Cards above[MOST_CARDS], below[MOST_CARDS];  // what is known of each card

  int top(int seat) const { return piles[seat] & 31; }

  // Plays a battle that `taker` takes.
  void play(int taker) {
    int first = top(taker), second = top(1 - taker);
    if (loser_first) std::swap(first, second);
    for (int seat : {0, 1}) piles[seat] >>= 5, sizes[seat]--;
    piles[taker] |= Pile(first | second << 5) << 5 * sizes[taker];
    sizes[taker] += 2;
    battles++;
  }

  // Records that `taker` has the higher top card, with all that follows, and plays the battle.
  void decide(int taker) {
    int high = top(taker), low = top(1 - taker);
    Cards upper = above[high] | 1u << high, lower = below[low] | 1u << low;
    for (Cards left = upper; left; left &= left - 1) below[lowest(left)] |= lower;
    for (Cards left = lower; left; left &= left - 1) above[lowest(left)] |= upper;
    play(taker);
  }
};

constexpr int ENDED = 0, UNDECIDED = -1;

// Plays on to the end, to an unknown comparison, or to a loop, whose length it returns (Brent).
int play_on(Game &game) {
  for (int limit = 1;; limit *= 2) {
    const Pile first = game.piles[0], second = game.piles[1];
    const int size = game.sizes[0];
    for (int length = 1; length <= limit; length++) {
      if (!game.sizes[0] || !game.sizes[1]) return ENDED;
      bool first_takes = game.below[game.top(0)] >> game.top(1) & 1;
      if (!first_takes && !(game.below[game.top(1)] >> game.top(0) & 1)) return UNDECIDED;
      game.play(first_takes ? 0 : 1);
      if (game.piles[0] == first && game.piles[1] == second && game.sizes[0] == size) return length;
    }
  }
}

// The linear extensions of a game's order: the paths from no cards to all through its down-sets.
Count extensions(const Game &game) {
  struct DownSet {
    Cards cards, addable;
    Count paths;
  };
  struct Slot {
    std::uint64_t call;  // a slot of an earlier call is empty
    std::size_t index;
  };
  constexpr int HASH_BITS = 17;
  static std::vector<Slot> slots(1 << HASH_BITS);
  static std::vector<DownSet> sets;
  static std::uint64_t call = 0;

  call++;
  sets.assign(1, {0, 0, 1});
  for (int card = 0; card < deck_size; card++) sets[0].addable |= Cards(!game.below[card]) << card;
  for (std::size_t next = 0; next < sets.size(); next++) {
    const DownSet set = sets[next];
    for (Cards left = set.addable; left; left &= left - 1) {
      int card = lowest(left);
      Cards larger = set.cards | 1u << card, hash = larger * 0x9E3779B1u >> (32 - HASH_BITS);
      while (slots[hash].call == call && sets[slots[hash].index].cards != larger)
        hash = (hash + 1) % slots.size();
      if (slots[hash].call == call) {
        sets[slots[hash].index].paths += set.paths;
        continue;
      }
      Cards addable = set.addable & ~(1u << card);
      for (Cards higher = game.above[card]; higher;) {
        int other = lowest(higher);
        addable |= Cards(!(game.below[other] & ~larger)) << other;
        higher &= ~(game.above[other] | 1u << other);
      }
      if (4 * sets.size() > 3 * slots.size()) fail("too many down-sets: raise HASH_BITS");
      slots[hash] = {call, sets.size()};
      sets.push_back({larger, addable, set.paths});
    }
  }
  return sets.back().paths;
}

Count wins[2], endless, battles;
std::map<int, Count> cycle_lengths;
int longest;

// Counts every leaf below a game, each of whose deals stands for `weight`.
void search(Game game, std::uint64_t weight) {
  int result;
  while ((result = play_on(game)) == UNDECIDED) {
    Game other = game;
    other.decide(0);
    search(other, weight);
    game.decide(1);
  }
  if (result == ENDED) {
    Count deals = extensions(game) * weight;
    wins[game.sizes[0] == 0] += deals;
    battles += deals * game.battles;
    longest = std::max(longest, game.battles);
  } else if (!is_quick) {
    Count deals = extensions(game) * weight;
    endless += deals;
    cycle_lengths[result] += deals;
  }
}

// The first pass is merged, and an even deck is mirrored: docs/merging.md.
void search_all() {
  const int tricks = deck_size / 2;
  const bool is_mirrored = deck_size % 2 == 0;
  Game deal{};
  for (int card = 0; card < deck_size; card++) {
    int seat = card >= deck_size - tricks;
    deal.piles[seat] |= Pile(card) << 5 * deal.sizes[seat]++;
  }
  std::uint64_t interleavings = 1;
  for (int taken = 0; taken <= tricks; taken++) {
    if (!is_mirrored || 2 * taken >= tricks) {
      Game game = deal;
      for (int trick = 0; trick < tricks; trick++) game.decide(trick < taken ? 0 : 1);
      search(game, is_mirrored && 2 * taken > tricks ? 2 * interleavings : interleavings);
    }
    interleavings = interleavings * (tricks - taken) / (taken + 1);
  }
  if (is_mirrored) wins[0] = wins[1] = (wins[0] + wins[1]) / 2;
}

std::string decimal(Count number) {
  return (number > 9 ? decimal(number / 10) : "") + char('0' + number % 10);
}

int main(int count, char **words) {
  const std::string rules = count > 2 ? words[2] : "";
  deck_size = count > 1 ? std::atoi(words[1]) : 0;
  loser_first = rules == "codeforces";
  is_quick = count == 4 && std::string(words[3]) == "quick";
  if (deck_size < 2 || deck_size > MOST_CARDS || !(loser_first || rules == "bataille") ||
      count != 3 + is_quick)
    fail("usage: tree CARDS bataille|codeforces [quick], for 2 to 25 cards");

  search_all();
  Count deals = 1;
  for (int cards = 2; cards <= deck_size; cards++) deals *= cards;
  if (is_quick) endless = deals - wins[0] - wins[1];
  if (wins[0] + wins[1] + endless != deals) fail("the leaves do not add up to all the deals");

  std::cout << "{\"wins\": [" << decimal(wins[0]) << ", " << decimal(wins[1])
            << "], \"endless\": " << decimal(endless) << ", \"battles\": " << decimal(battles)
            << ", \"longest\": " << longest << ", \"cycle_lengths\": {";
  const char *separator = "";
  for (auto [length, looping] : cycle_lengths) {
    std::cout << separator << '"' << length << "\": " << decimal(looping);
    separator = ", ";
  }
  std::cout << "}}\n";
}
