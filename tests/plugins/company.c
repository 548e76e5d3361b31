/* An agent with the extensions for talk, reasons and series. It says what `company.rs` has its Python twin say. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "parlour.h"

typedef struct {
  unsigned remembered, pseudonym, events, events_before_line;
  char heard[64], line[64];
} Player;

static ParlourStatus create_player(void *factory, void **player, ParlourMessage *why) {
  (void)factory, (void)why;
  *player = calloc(1, sizeof(Player));
  return *player ? PARLOUR_OK : PARLOUR_FAULT;
}

static ParlourStatus begin(void *player, uint32_t seat, uint64_t low, uint64_t high, ParlourMessage *why) {
  (void)seat, (void)low, (void)high, (void)why;
  memset(player, 0, sizeof(Player));
  return PARLOUR_OK;
}

static ParlourStatus begin_in_series(void *self, uint32_t seat, uint64_t low, uint64_t high,
                                     const ParlourSeries *series, ParlourMessage *why) {
  Player *player = self;
  unsigned remembered = series->game == 0 ? 0 : player->remembered + 1;
  begin(player, seat, low, high, why);
  player->remembered = remembered;
  player->pseudonym = series->players[seat];
  return PARLOUR_OK;
}

/* A record of Leduc has four bytes. */
static ParlourStatus observe(void *self, const uint8_t *events, size_t len, ParlourMessage *why) {
  (void)events, (void)why;
  ((Player *)self)->events += (unsigned)len / 4;
  return PARLOUR_OK;
}

static ParlourStatus hear(void *self, uint32_t seat, ParlourStr line, ParlourMessage *why) {
  Player *player = self;
  (void)why;
  snprintf(player->heard, sizeof player->heard, "%u: %.*s", (unsigned)seat, (int)line.len, line.ptr);
  player->events_before_line = player->events;
  return PARLOUR_OK;
}

static ParlourStatus act(void *self, const ParlourLegal *legal, ParlourAction *action, ParlourNote *note,
                         ParlourMessage *why) {
  Player *player = self;
  (void)legal, (void)note, (void)why;
  snprintf(player->line, sizeof player->line, "<b>%u\033remembers %u", player->pseudonym, player->remembered);
  action->index = 1;
  action->text = (ParlourStr){player->line, strlen(player->line)};
  return PARLOUR_OK;
}

static void reasons(void *self, ParlourMessage *text) {
  Player *player = self;
  snprintf(text->text, sizeof text->text, "heard [%s] after %u", player->heard, player->events_before_line);
}

static const void *extension(const char *name) {
  static const ParlourListener listener = {hear};
  static const ParlourExplainer explainer = {reasons};
  static const ParlourLearner learner = {begin_in_series};
  if (strcmp(name, PARLOUR_TALK) == 0) return &listener;
  if (strcmp(name, PARLOUR_REASONS) == 0) return &explainer;
  return strcmp(name, PARLOUR_SERIES) == 0 ? &learner : NULL;
}

const ParlourPlugin *parlour_plugin(void) {
  static const ParlourAgent agent = {
      .name = PARLOUR_STR("companion"), .about = PARLOUR_STR("talks, listens and remembers"),
      .game = PARLOUR_STR("leduc"), .game_version = 1, .create_player = create_player, .destroy_player = free,
      .begin = begin, .observe = observe, .act = act, .extension = extension};
  static const ParlourPlugin plugin = {PARLOUR_ABI_VERSION, &agent, 1};
  return &plugin;
}
