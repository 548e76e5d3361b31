// Prints the static site's menu. Making it tries every agent with every setting, which no visitor should wait for.

import { pathToFileURL } from "node:url";

import { Instance } from "../instance.js";
import { compile } from "../module.js";

const instance = await Instance.of(await compile(pathToFileURL(process.argv[2])));
console.log(JSON.stringify({ games: instance.json("lobby_menu", instance.number("lobby_new", "{}")) }));
