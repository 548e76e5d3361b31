/* A program that plays the first legal action. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    static char line[1 << 20];
    while (fgets(line, sizeof line, stdin)) {
        const char *legal = strstr(line, "\"legal\":[");
        if (strstr(line, "\"type\":\"hello\""))
            puts("{\"type\":\"ready\",\"protocol\":1}");
        else if (legal)
            printf("{\"type\":\"action\",\"action\":%d}\n", atoi(legal + 9));
        else
            puts("{\"type\":\"ok\"}");
        fflush(stdout);
    }
}
