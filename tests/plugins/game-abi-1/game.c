/* A game for Parlour. Change it into your own.
 *
 * Boast: seat 0 rolls a die in secret and claims a number, and seat 1 believes or doubts it.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "parlour_game.h"

/* The actions. Those from CLAIM on claim a one, a two and so on. */
enum { BELIEVE, DOUBT, CLAIM, SIDES = 6 };

/* An event's record is two bytes: its kind, and a face or 0. */
enum { ROLLED, CLAIMED, BELIEVED, DOUBTED, KINDS };
static const char *const TYPES[KINDS] = {"rolled", "claimed", "believed", "doubted"};
static const char *const SENTENCES[KINDS] = {"seat 0 rolls a %d", "seat 0 claims a %d", "seat 1 believes it",
                                             "seat 1 doubts it, and the die shows %d"};

/* A position, secrets and all. A face of 0 is yet to come. */
typedef struct Table {
  int die, claimed, doubted;
} Table;

static void put(const ParlourSink *sink, const char *text) { sink->write(sink->context, text, strlen(text)); }

static void action_name(const ParlourGame *self, uint32_t index, const ParlourSink *name) {
  char text[32] = "";
  (void)self;
  if (index >= CLAIM && index < CLAIM + SIDES) snprintf(text, sizeof text, "claim %u", index - CLAIM + 1);
  put(name, index == BELIEVE ? "believe" : index == DOUBT ? "doubt" : text);
}

static size_t event_length(const ParlourGame *self, const uint8_t *records, size_t len) {
  (void)self;
  return len >= 2 && records[0] < KINDS ? 2 : 0;
}

static void event_text(const ParlourGame *self, const uint8_t *record, size_t len, const ParlourSink *sink) {
  char text[64] = "";
  if (event_length(self, record, len)) snprintf(text, sizeof text, SENTENCES[record[0]], record[1]);
  put(sink, text);
}

static void event_json(const ParlourGame *self, const uint8_t *record, size_t len, const ParlourSink *sink) {
  char text[64] = "";
  if (event_length(self, record, len))
    snprintf(text, sizeof text, "{\"type\": \"%s\", \"face\": %d}", TYPES[record[0]], record[1]);
  put(sink, text);
}

/* The host writes JSON without spaces. A game with richer events would use a JSON library. */
static ParlourStatus event_record(const ParlourGame *self, ParlourStr json, const ParlourSink *sink,
                                  ParlourMessage *why) {
  char text[64];
  (void)self;
  snprintf(text, sizeof text, "%.*s", (int)json.len, json.ptr);
  const char *face = strstr(text, "\"face\":");
  for (uint8_t kind = 0; kind < KINDS; kind++) {
    if (!strstr(text, TYPES[kind])) continue;
    const uint8_t record[2] = {kind, face ? (uint8_t)atoi(face + strlen("\"face\":")) : 0};
    sink->write(sink->context, record, sizeof record);
    return PARLOUR_OK;
  }
  strcpy(why->text, "that is no event of this game");
  return PARLOUR_FAULT;
}

static ParlourStatus load(const ParlourGame *self, const ParlourLoading *loading, void **game,
                          const ParlourSink *facts, ParlourMessage *why) {
  (void)self, (void)loading, (void)why;
  *game = NULL;
  put(facts, "{\"seats\": 2, \"lists_chance\": true, \"played_for\": {\"score\": {\"lowest\": -3, \"highest\": 3}}}");
  return PARLOUR_OK;
}

static ParlourStatus create_table(void *game, const void *original, void **table, ParlourMessage *why) {
  (void)game;
  if (!(*table = calloc(1, sizeof(Table)))) {
    strcpy(why->text, "out of memory");
    return PARLOUR_FAULT;
  }
  if (original) memcpy(*table, original, sizeof(Table));
  return PARLOUR_OK;
}

static void tell(const ParlourScribe *scribe, uint32_t seat, int kind, int face) {
  const uint8_t record[2] = {(uint8_t)kind, (uint8_t)face};
  scribe->tell(scribe->context, seat, record, sizeof record);
}

static void announce(const ParlourScribe *scribe, int kind, int face) {
  for (uint32_t seat = 0; seat < 2; seat++) tell(scribe, seat, kind, face);
  const uint8_t record[2] = {(uint8_t)kind, (uint8_t)face};
  if (scribe->publish) scribe->publish(scribe->context, record, sizeof record);
}

static ParlourStatus ask(const ParlourScribe *scribe, uint32_t seat, uint64_t mask) {
  const ParlourLegal legal = {&mask, 1, 0};
  scribe->ask(scribe->context, seat, &legal);
  return PARLOUR_OK;
}

static ParlourStatus deal(void *table, const uint64_t *seed, const double *handicaps, const ParlourScribe *scribe,
                          ParlourMessage *why) {
  (void)seed, (void)handicaps, (void)why;
  memset(table, 0, sizeof(Table));
  scribe->chance(scribe->context, NULL, SIDES);
  return PARLOUR_OK;
}

static ParlourStatus draw(void *pointer, size_t outcome, const ParlourScribe *scribe, ParlourMessage *why) {
  Table *table = pointer;
  (void)why;
  table->die = (int)outcome + 1;
  tell(scribe, 0, ROLLED, table->die);
  return ask(scribe, 0, ((1u << SIDES) - 1) << CLAIM);
}

static ParlourStatus apply(void *pointer, const ParlourAction *action, const ParlourNote *note, uint32_t *grade,
                           const ParlourScribe *scribe, ParlourMessage *why) {
  Table *table = pointer;
  (void)note, (void)grade, (void)why;
  if (action->index >= CLAIM) {
    table->claimed = (int)action->index - CLAIM + 1;
    announce(scribe, CLAIMED, table->claimed);
    return ask(scribe, 1, 1u << BELIEVE | 1u << DOUBT);
  }
  table->doubted = action->index == DOUBT;
  announce(scribe, table->doubted ? DOUBTED : BELIEVED, table->doubted ? table->die : 0);
  const int32_t won = !table->doubted ? table->claimed - 4 : table->claimed > table->die ? -3 : 3;
  const int32_t scores[2] = {won, -won};
  const ParlourOutcome outcome = {scores, 2, PARLOUR_FINISHED};
  scribe->finish(scribe->context, &outcome);
  return PARLOUR_OK;
}

/* The leak test holds each seat's events to what PARLOUR_KNOWN gives. */
static ParlourStatus describe(const void *pointer, uint32_t what, uint32_t which, const ParlourSink *sink,
                              ParlourMessage *why) {
  const Table *table = pointer;
  const int die = what == PARLOUR_SHOW || which == 0 || table->doubted ? table->die : 0;
  char text[64];
  (void)why;
  snprintf(text, sizeof text, "die %d, claimed %d, doubted %d", die, table->claimed, table->doubted);
  if (what == PARLOUR_SHOW || what == PARLOUR_KNOWN) put(sink, text);
  return PARLOUR_OK;
}

static const ParlourGame BOAST = {
    .description = PARLOUR_STR(
        "{\"name\": \"mine\", \"version\": 1, \"about\": \"Boast: roll a die in secret, and say what you like\","
        " \"rules\": \"Seat 0 rolls a die and claims a number. If seat 1 believes it, seat 0 wins that number less four"
        " chips. If seat 1 doubts it, the die is shown: a claim that is too high loses three chips, and any other wins"
        " three.\"}"),
    .action_name = action_name,
    .event_length = event_length,
    .event_text = event_text,
    .event_json = event_json,
    .event_record = event_record,
    .load = load,
    .create_table = create_table,
    .destroy_table = free,
    .deal = deal,
    .apply = apply,
    .draw = draw,
    .describe = describe,
};

const ParlourGames *parlour_games(void) {
  static const ParlourGame *const games[] = {&BOAST};
  static const ParlourGames plugin = {PARLOUR_GAME_ABI_VERSION, games, 1};
  return &plugin;
}
