// The rules of the game. Steppe runs the wildlife and the warden; the hero's legs, spear and goal are here.
import { connect } from 'steppe/client';

const GATE = { rect: [1190, 930, 1200, 970], height: 12 };
const WAYS = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0], x: [0, 0] };
const [RUN, CREEP] = [20, 5];
const SPEAR = { range: 40, damage: 35, seconds: 0.6 };
const VIEW = { columns: 71, rows: 19, feet: [5, 10] };
const LETTERS = { hippidion: 'h', jackal: 'j', human: 'W' };
const MARKS = { lever: '/', altar: '*', shrine: '.' };

const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const isInside = ([x0, z0, x1, z1], { x, z }, margin = 0) =>
  x > x0 - margin && x < x1 + margin && z > z0 - margin && z < z1 + margin;

export class ShrineGame {
  /** Null until the game is `won` or `lost`. */
  outcome = null;
  news = 'Pull the lever (/) to open the gate, and take the altar (*).';
  way = WAYS.x;
  sneak = false;
  reload = 0;

  /** `link` has a game's token. */
  static async start(link) {
    const game = new ShrineGame();
    const url = new URL(link);
    game.origin = url.origin;
    game.token = new URLSearchParams(url.hash.slice(1)).get('token');
    game.client = await connect(link, { format: 'json' });
    const hero = game.named('hero');
    if (!hero?.alive) {
      game.client.close();
      throw new Error('This world has no living hero. Serve examples/shrine/shrine.yaml afresh.');
    }
    game.place = { x: hero.x, z: hero.z };
    game.gate = await game.request('POST', '/api/admin/walls', GATE);
    await game.readWalls();
    game.client.on('event', (event) => game.hear(event).catch((error) => game.tell(error.message)));
    game.client.on('error', ({ message }) => game.tell(message));
    return game;
  }

  press(key) {
    if (key in WAYS) this.way = WAYS[key];
    else if (key === 'c') this.sneak = !this.sneak;
    else if (key === ' ') this.throwSpear();
  }

  /** Steppe puts an avatar wherever it is told, so walls are the game's to mind. */
  update(seconds) {
    if (this.outcome) return;
    this.reload -= seconds;
    const stride = seconds * (this.sneak ? CREEP : RUN);
    const next = { x: this.place.x + stride * this.way[0], z: this.place.z + stride * this.way[1] };
    const isOpen =
      isInside([0, 0, ...this.client.welcome.size], next) && !this.walls.some(({ rect }) => isInside(rect, next, 1));
    if (isOpen) this.place = next;
    this.client.move([{ id: 'hero', at: [this.place.x, this.place.z], sneak: this.sneak }]);
    if (this.zoneAt(this.place) === 'altar' && this.hasRoutedWarden()) this.end('won', 'The shrine is yours.');
  }

  /** The screen, as text. */
  draw() {
    const { columns, rows, feet } = VIEW;
    const [west, north] = [this.place.x - (columns / 2) * feet[0], this.place.z - (rows / 2) * feet[1]];
    const grid = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => {
        const point = { x: west + (column + 0.5) * feet[0], z: north + (row + 0.5) * feet[1] };
        return this.walls.some(({ rect }) => isInside(rect, point, 0.01)) ? '#' : (MARKS[this.zoneAt(point)] ?? ' ');
      }),
    );
    for (const { x, z, species, role, alive } of this.client.creatures) {
      const [line, column] = [grid[Math.floor((z - north) / feet[1])], Math.floor((x - west) / feet[0])];
      if (line?.[column] && role !== 'avatar') line[column] = alive ? (LETTERS[species] ?? '?') : '%';
    }
    grid[rows >> 1][columns >> 1] = '@';
    const health = Math.round(100 * (this.named('hero')?.health ?? 0));
    const status = `Health ${health}${this.sneak ? ', sneaking' : ''}. ${this.news}`;
    return [...grid.map((line) => line.join('')), status].join('\n');
  }

  /** Leaves no gate behind, so that the next game does not add a second. */
  async close() {
    await this.openGate().finally(() => this.client.close());
  }

  named(name) {
    return this.client.creatures.find((creature) => creature.name === name);
  }

  zoneAt(point) {
    return this.client.welcome.zones.find(({ rect }) => isInside(rect, point))?.name;
  }

  hasRoutedWarden() {
    const warden = this.named('warden');
    return !warden?.alive || apart(warden, this.place) > SPEAR.range;
  }

  throwSpear() {
    const [target] = this.client.creatures
      .filter((other) => other.alive && other.role !== 'avatar' && apart(other, this.place) <= SPEAR.range)
      .sort((a, b) => apart(a, this.place) - apart(b, this.place));
    if (!target || this.reload > 0 || this.outcome) return;
    this.reload = SPEAR.seconds;
    this.client
      .strike({ by: 'hero', target: target.id, damage: SPEAR.damage })
      .catch((error) => this.tell(error.message));
  }

  async hear({ kind, zone, creature, damage, species }) {
    const isHero = creature === this.named('hero')?.id;
    if (kind === 'hit' && isHero) this.tell(`You take ${damage} damage.`);
    else if (kind === 'died' && isHero) this.end('lost', 'You are dead. The jackals will eat well.');
    else if (kind === 'died') this.tell(`A ${species} falls.`);
    else if (kind === 'entered' && zone === 'shrine') this.tell('The altar is guarded.');
    else if (kind === 'entered' && zone === 'lever') await this.openGate();
  }

  async openGate() {
    const { gate } = this;
    if (!gate) return;
    this.gate = null;
    await this.request('DELETE', `/api/admin/walls/${gate.id}`);
    await this.readWalls();
    this.tell('The gate opens.');
  }

  async readWalls() {
    this.walls = (await this.request('GET', '/api/terrain?samples=1')).walls;
  }

  tell(news) {
    if (!this.outcome) this.news = news;
  }

  end(outcome, news) {
    this.tell(news);
    this.outcome ??= outcome;
  }

  async request(method, path, body) {
    const headers = { authorization: `Bearer ${this.token}`, ...(body && { 'content-type': 'application/json' }) };
    const response = await fetch(this.origin + path, { method, headers, body: JSON.stringify(body) });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.message);
    return answer;
  }
}
