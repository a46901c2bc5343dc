/* 7 UP 7 DOWN's default rules with four random bots, fused into one loop: no options, events or metrics.
   It uses the engine's generator, Philox4x32-10. Prints games, decisions, rounds and CPU seconds. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PLAYERS = 4, HAND = 7, CAP = 200, NONE = -1 };
typedef struct { uint32_t game, block, words[4]; int left; } Dice;
typedef struct { int size; uint8_t cards[52]; } Heap;

static void refill(Dice *dice) {
  uint32_t a = dice->block++, b = 0, c = dice->game, d = 0, low = 1, high = 0;
  for (int step = 0; step < 10; step++, low += 0x9E3779B9u, high += 0xBB67AE85u) {
    uint64_t p = (uint64_t)a * 0xD2511F53u, q = (uint64_t)c * 0xCD9E8D57u;
    a = (uint32_t)(q >> 32) ^ b ^ low, b = (uint32_t)q, c = (uint32_t)(p >> 32) ^ d ^ high, d = (uint32_t)p;
  }
  dice->words[0] = a, dice->words[1] = b, dice->words[2] = c, dice->words[3] = d, dice->left = 4;
}

static inline int below(Dice *dice, int limit) {
  if (dice->left == 0) refill(dice);
  return (int)(((uint64_t)dice->words[--dice->left] * limit) >> 32);
}

static inline int pull(Heap *heap, int place) {
  int card = heap->cards[place];
  heap->cards[place] = heap->cards[--heap->size];
  return card;
}

static inline void give(Heap *hand, Heap *deck, Heap *discards, Dice *dice) {
  if (deck->size == 0) *deck = *discards, discards->size = 0;
  if (deck->size > 0) hand->cards[hand->size++] = pull(deck, below(dice, deck->size));
}

int main(int argc, char **argv) {
  long games = argc > 1 ? atol(argv[1]) : 1000000, decisions = 0, rounds = 0;
  clock_t began = clock();
  for (long game = 0; game < games; game++) {
    Dice dice = {.game = (uint32_t)game};
    Heap deck = {.size = 52}, discards = {0}, hands[PLAYERS] = {0};
    for (int card = 0; card < 52; card++) deck.cards[card] = card;
    for (int dealt = 0; dealt < PLAYERS * HAND; dealt++) give(&hands[dealt % PLAYERS], &deck, &discards, &dice);
    for (int round = 0, over = 0; round < CAP && !over; round++, rounds++) {
      int odd = below(&dice, 6) & 1, played[PLAYERS], top = NONE, bottom = NONE, extra = NONE;
      for (int seat = 0; seat < PLAYERS; seat++) {
        int fitting[53], count = 0;
        for (int place = 0; place < hands[seat].size; place++) {
          fitting[count] = place;
          count += ((hands[seat].cards[place] >> 2) & 1) != odd; /* A rank's parity is opposite to its value's. */
        }
        played[seat] = count ? pull(&hands[seat], fitting[below(&dice, count)]) : NONE;
        if (count == 0) continue;
        decisions++;
        if (top == NONE || played[seat] > played[top]) top = seat;
        if (bottom == NONE || played[seat] < played[bottom]) bottom = seat;
      }
      if (top != NONE && hands[top].size > 0) {
        int place = below(&dice, hands[top].size + 1);
        if (place < hands[top].size) extra = pull(&hands[top], place);
        decisions++;
      }
      if (bottom != top) give(&hands[bottom], &deck, &discards, &dice);
      for (int seat = 0; seat < PLAYERS; seat++)
        if (played[seat] == NONE) give(&hands[seat], &deck, &discards, &dice);
      for (int seat = 0; seat < PLAYERS; seat++) {
        if (played[seat] != NONE) discards.cards[discards.size++] = played[seat];
        over |= hands[seat].size == 0;
      }
      if (extra != NONE) discards.cards[discards.size++] = extra;
    }
  }
  printf("%ld %ld %ld %f\n", games, decisions, rounds, (double)(clock() - began) / CLOCKS_PER_SEC);
  return 0;
}
