// A picture for each object that has an emoji. A card always shows its name too.

const PAIRS = `hat 🎩 anchor ⚓ apple 🍎 balloon 🎈 banana 🍌 basket 🧺 bell 🔔 bicycle 🚲 book 📕 boot 👢 broom 🧹
  bucket 🪣 cactus 🌵 cake 🎂 camera 📷 candle 🕯️ carrot 🥕 chair 🪑 cheese 🧀 clock ⏰ compass 🧭 crown 👑 dice 🎲
  drum 🥁 egg 🥚 envelope ✉️ feather 🪶 flag 🚩 flower 🌷 glove 🧤 guitar 🎸 hammer 🔨 kite 🪁 key 🔑 ladder 🪜
  lemon 🍋 magnet 🧲 map 🗺️ mirror 🪞 mushroom 🍄 pencil ✏️ piano 🎹 pizza 🍕 ring 💍 rocket 🚀 scarf 🧣 scissors ✂️
  sock 🧦 spoon 🥄 teapot 🫖 telescope 🔭 tent ⛺ trumpet 🎺 umbrella ☂️ whistle 😗 acorn 🌰 axe 🪓 backpack 🎒
  bathtub 🛁 battery 🔋 bed 🛏️ bone 🦴 brick 🧱 canoe 🛶 cherry 🍒 chimney 🏭 coconut 🥥 coin 🪙 cookie 🍪 crayon 🖍️
  diamond 💎 door 🚪 doughnut 🍩 flashlight 🔦 flute 🪈 fountain ⛲ funnel 🔻 globe 🌍 helmet ⛑️ honey 🍯
  hourglass ⏳ kettle ♨️ lantern 🏮 leaf 🍃 lollipop 🍭 mask 🎭 medal 🏅 microphone 🎤 microscope 🔬 onion 🧅
  paintbrush 🖌️ parachute 🪂 peanut 🥜 pineapple 🍍 pretzel 🥨 radio 📻 robot 🤖 sandwich 🥪 saxophone 🎷
  seashell 🐚 skateboard 🛹 sled 🛷 snowman ⛄ sponge 🧽 telephone ☎️ toothbrush 🪥 tractor 🚜 trophy 🏆 violin 🎻
  yarn 🧶`;

const PICTURES = new Map([...PAIRS.matchAll(/(\S+) (\S+)/g)].map(([, name, picture]) => [name, picture]));

/** @param {string} object */
export const pictureOf = (object) => PICTURES.get(object) ?? "🎁";
