package course.bots;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;

/** A program that plays the first legal action, and writes where Java programs do. */
public class First {
    public static void main(String[] arguments) throws Exception {
        Files.writeString(Path.of("debug.log"), Files.createTempFile("first", null).toString());
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String line = input.nextLine();
            if (line.contains("\"type\":\"hello\"")) {
                System.out.println("{\"type\":\"ready\",\"protocol\":1}");
            } else if (line.contains("\"legal\":[")) {
                System.out.println("{\"type\":\"action\",\"action\":" + line.split("\"legal\":\\[")[1].split("[,\\]]")[0] + "}");
            } else {
                System.out.println("{\"type\":\"ok\"}");
            }
        }
    }
}
