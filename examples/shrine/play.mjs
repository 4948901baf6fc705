// Plays the shrine in a terminal:
//   steppe new shrine --scenario examples/shrine/shrine.yaml
//   steppe serve shrine --send-rate 15
//   node examples/shrine/play.mjs "$(steppe token create shrine --role game)"
import { emitKeypressEvents } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { ShrineGame } from './game.mjs';

const FRAME_SECONDS = 0.1;
const KEYS = { up: 'w', left: 'a', down: 's', right: 'd', space: ' ' };
const HELP = 'Arrows or WASD: run. X: stop. C: sneak. Space: throw a spear. Q: quit.';
const CLEAR = '\x1b[H\x1b[J';

async function play(link) {
  if (!URL.canParse(link)) throw new Error('Give the link that "steppe token create DIR --role game" prints.');
  const game = await ShrineGame.start(link);
  let isOver = false;
  game.client.on('close', () => game.end('lost', 'The server has gone.'));
  emitKeypressEvents(process.stdin);
  process.stdin.setRawMode?.(true);
  process.stdin.on('keypress', (_, { name, ctrl }) => {
    if (name === 'q' || (ctrl && name === 'c')) isOver = true;
    else game.press(KEYS[name] ?? name);
  });
  while (!isOver && !game.outcome) {
    await sleep(1000 * FRAME_SECONDS);
    game.update(FRAME_SECONDS);
    console.log(`${CLEAR}${game.draw()}\n${HELP}`);
  }
  process.stdin.destroy();
  await game.close();
}

await play(process.argv[2] ?? '').catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
