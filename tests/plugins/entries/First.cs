// A program that plays the first legal action.
while (System.Console.ReadLine() is string line)
{
    var request = System.Text.Json.Nodes.JsonNode.Parse(line);
    System.Console.WriteLine((string)request["type"] switch
    {
        "hello" => """{"type":"ready","protocol":1}""",
        "act" => $$"""{"type":"action","action":{{request["legal"][0]}}}""",
        _ => """{"type":"ok"}""",
    });
}
