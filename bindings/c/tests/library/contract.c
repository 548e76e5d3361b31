/* What the header promises, checked from C. */

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "parlour_play.h"

#define OK(call) assert((call) == NULL)
#define REFUSED(call, code, words) assert(refused((call), (code), (words)))

static const char LEDUC[] = "{\"game\": \"leduc\", \"seed\": \"1\", \"seats\": [{}, {\"agent\": \"random\"}]}";

static int refused(ParlourError *error, int32_t code, const char *words) {
    int is_as_expected = parlour_error_code(error) == code && strstr(parlour_error_message(error), words);
    if (!is_as_expected) {
        fprintf(stderr, "got %d: %s\n", (int)parlour_error_code(error), parlour_error_message(error));
    }
    parlour_error_free(error);
    return is_as_expected;
}

static void check_nulls(ParlourLobby *lobby) {
    char *text = "stale";
    ParlourTable *table;
    REFUSED(parlour_table_view(NULL, 0, 0, &text), PARLOUR_BAD_REQUEST, "`table` is NULL");
    assert(text == NULL);
    REFUSED(parlour_table_new(NULL, LEDUC, &table), PARLOUR_BAD_REQUEST, "`lobby` is NULL");
    REFUSED(parlour_table_new(lobby, NULL, &table), PARLOUR_BAD_REQUEST, "`setup` is NULL");
    REFUSED(parlour_table_new(lobby, LEDUC, NULL), PARLOUR_BAD_REQUEST, "`out` is NULL");
    REFUSED(parlour_opponent_observe(NULL, "[]", -1), PARLOUR_BAD_REQUEST, "`opponent` is NULL");
    assert(parlour_error_code(NULL) == 0 && *parlour_error_message(NULL) == 0);
    parlour_string_free(NULL), parlour_error_free(NULL), parlour_lobby_free(NULL);
    parlour_table_free(NULL), parlour_opponent_free(NULL);
}

static void check_setups(ParlourLobby *lobby) {
    ParlourLobby *other;
    ParlourTable *table;
    char *agents, *games;
    REFUSED(parlour_lobby_new("{\"plugins\": [\"no/such.so\"]}", &other), PARLOUR_BAD_REQUEST, "no/such.so");
    REFUSED(parlour_table_new(lobby, "{\"game\": \"caf\xe9\"}", &table), PARLOUR_BAD_REQUEST, "not UTF-8");
    REFUSED(parlour_table_new(lobby, "{\"game\": ", &table), PARLOUR_BAD_REQUEST, "line 1");
    REFUSED(parlour_table_new(lobby, "{\"game\": \"a\\u0000b\", \"seats\": []}", &table), PARLOUR_BAD_REQUEST,
            "choose from");
    REFUSED(parlour_table_restore(lobby, "{}", &table), PARLOUR_BAD_SAVE, "");
    OK(parlour_lobby_agents(lobby, &agents));
    assert(strstr(agents, "\"name\":\"tracker\""));
    parlour_string_free(agents);
    OK(parlour_lobby_games(lobby, &games));
    assert(strstr(games, "\"name\":\"leduc\""));
    parlour_string_free(games);
}

static void check_opponent(ParlourLobby *lobby) {
    const char *dealt = "[{\"type\": \"dealt\", \"seat\": 0, \"card\": 4}]";
    ParlourOpponent *opponent;
    char *text;
    int32_t seat;
    OK(parlour_opponent_new(lobby, "{\"game\": \"leduc\", \"agent\": \"random\", \"seat\": 0}", &opponent));
    REFUSED(parlour_opponent_act(opponent, &text), PARLOUR_OUT_OF_TURN, "");
    REFUSED(parlour_opponent_observe(opponent, "[{\"type\": \"board\", \"card\": 1}]", -1), PARLOUR_IMPOSSIBLE_EVENT,
            "event 0");
    OK(parlour_opponent_to_act(opponent, &seat));
    assert(seat == -1);
    OK(parlour_opponent_observe(opponent, dealt, 0));
    OK(parlour_opponent_observe(opponent, dealt, 0));
    OK(parlour_opponent_save(opponent, &text));
    parlour_opponent_free(opponent);
    OK(parlour_opponent_restore(lobby, text, &opponent));
    parlour_string_free(text);
    OK(parlour_opponent_status(opponent, &text));
    assert(strstr(text, "\"next\":1,\"to_act\":0"));
    parlour_string_free(text);
    OK(parlour_opponent_manner(opponent, &text));
    assert(strstr(text, "\"seconds\":") && strstr(text, "\"line\":"));
    parlour_string_free(text);
    parlour_opponent_free(opponent);
}

static void *raise_first(void *table) {
    OK(parlour_table_act(table, 0, "{\"type\": \"raise\"}", 0));
    return NULL;
}

static void check_table(ParlourTable *table) {
    pthread_t threads[4];
    char *text;
    int32_t moved;
    REFUSED(parlour_table_view(table, -1, 0, &text), PARLOUR_BAD_REQUEST, "`seat` cannot be -1");
    REFUSED(parlour_table_view(table, 1, 0, &text), PARLOUR_BAD_REQUEST, "an agent's");
    REFUSED(parlour_table_act_typed(table, 0, "fold", -1), PARLOUR_ILLEGAL_ACTION, "not legal");
    REFUSED(parlour_table_review(table, 0, &text), PARLOUR_OUT_OF_TURN, "once it is over");
    for (int i = 0; i < 4; i++) assert(pthread_create(&threads[i], NULL, raise_first, table) == 0);
    for (int i = 0; i < 4; i++) assert(pthread_join(threads[i], NULL) == 0);
    OK(parlour_table_rename(table, 0, "Zo\xc3\xab"));
    OK(parlour_table_view(table, 0, 0, &text));
    assert(strstr(text, "\"turn\":1,") && strstr(text, "Zo\xc3\xab raises."));
    parlour_string_free(text);
    OK(parlour_table_public_view(table, 0, &text));
    assert(strstr(text, "Zo\xc3\xab raises.") && !strstr(text, "dealt"));
    parlour_string_free(text);
    OK(parlour_table_step(table, &moved));
    assert(moved == 1);
}

static void check_truncation(ParlourLobby *lobby) {
    const char *capped = "{\"game\": \"hat:players=3,max_passes=1\", \"seats\": [{}, {\"agent\": \"tracker\"}, "
                         "{\"agent\": \"tracker\"}]}";
    ParlourTable *table;
    char *text;
    int32_t moved;
    OK(parlour_table_new(lobby, capped, &table));
    OK(parlour_table_act_typed(table, 0, "apple", -1));
    OK(parlour_table_step(table, &moved));
    OK(parlour_table_view(table, 0, 0, &text));
    assert(strstr(text, "\"ending\":\"truncated\""));
    parlour_string_free(text);
    parlour_table_free(table);
}

int main(void) {
    ParlourLobby *lobby;
    ParlourTable *table;
    assert(parlour_play_version() == PARLOUR_PLAY_VERSION);
    OK(parlour_lobby_new(NULL, &lobby));
    check_nulls(lobby);
    check_setups(lobby);
    check_opponent(lobby);
    check_truncation(lobby);
    OK(parlour_table_new(lobby, LEDUC, &table));
    parlour_lobby_free(lobby);
    check_table(table);
    parlour_table_free(table);
    puts("kept");
    return 0;
}
