// The page's line to the host. The routes and the news are described in docs/network.md.
/* global say */
/* exported Link, cellOf, latin */

/**
 * @typedef {{ship: string, cells: string[]}} ShipNews
 * @typedef {object} PlayerNews
 * @property {string | null} name
 * @property {string} title
 * @property {string[]} rows
 * @property {ShipNews[] | null} ships
 * @property {ShipNews[]} sunk
 * @property {number[]} afloat
 * @property {number[]} unplaced
 *
 * @typedef {{seq: number, type: string, text: string, player?: number, cell?: string}} Line
 * @typedef {object} News
 * @property {number} round
 * @property {number | null} seat
 * @property {number} version
 * @property {Line[]} events
 * @property {Line[] | null} whole
 * @property {string} phase
 * @property {string} action
 * @property {number | null} turn
 * @property {number | null} winner
 * @property {number | null} rematch
 * @property {string} columns
 * @property {string[]} status
 * @property {string[]} rulebook
 * @property {Record<number, PlayerNews>} players
 */

const LATIN = "ABCDEFGHIJ";
const PAUSE_MS = 1000;
/** The host says something every two seconds. */
const SILENCE_MS = 5000;

/** @param {string} name */
function cellOf(name) {
  return 10 * (Number(name.slice(1)) - 1) + LATIN.indexOf(name[0]);
}

/** @param {number} cell */
function latin(cell) {
  return LATIN[cell % 10] + (Math.floor(cell / 10) + 1);
}

class Link {
  /** @type {News | null} */
  news = null;
  /** @type {Line[]} */
  protocol = [];
  /** A move is on its way. No other is sent meanwhile, or kept for later. */
  busy = false;
  /** @type {EventSource | null} */
  #stream = null;
  #watchdog = 0;

  /**
   * @param {() => void} onChange
   * @param {(trouble: string) => void} onTrouble Told "" once it has passed.
   */
  constructor(onChange, onTrouble) {
    this.onChange = onChange;
    this.onTrouble = onTrouble;
  }

  /** Follow the link's latest game, or the one of this round. @param {number} [round] */
  async follow(round) {
    this.#stream?.close();
    clearTimeout(this.#watchdog);
    const after = round === this.news?.round ? this.protocol.length : 0;
    const reply = await this.#ask(this.#url("state", round, after));
    if (reply.error) return this.onTrouble(reply.message);
    this.#take(reply);
    const expectMore = (ms = SILENCE_MS) => {
      clearTimeout(this.#watchdog);
      this.#watchdog = setTimeout(() => this.follow(this.news?.round), ms);
    };
    this.#stream?.close();
    const stream = new EventSource(this.#url("events", this.news?.round, this.protocol.length));
    stream.addEventListener("message", (message) => {
      expectMore();
      this.#take(JSON.parse(message.data));
    });
    stream.addEventListener("alive", () => expectMore());
    stream.addEventListener("error", () => {
      stream.close();
      expectMore(PAUSE_MS);
    });
    this.#stream = stream;
    expectMore();
  }

  /**
   * Make a move. Gives the words of a refusal, or "".
   * @param {string} route
   * @param {object} [body]
   */
  async move(route, body = {}) {
    if (this.busy) return "";
    const round = this.news?.round;
    this.busy = true;
    this.onChange();
    const reply = await this.#ask(this.#url(route, round, this.protocol.length), body);
    this.busy = false;
    if (reply.error) this.onChange();
    else if (reply.round === round) this.#take(reply);
    else await this.follow(reply.round);
    return reply.error ? String(reply.message) : "";
  }

  /** Whether the host would refuse this ship. @param {string} ship */
  async refuses(ship) {
    const url = this.#url("place", this.news?.round, this.protocol.length);
    const reply = await this.#send(url, { ships: [ship], dry_run: true });
    return Boolean(reply?.error) && reply.error !== "conflict";
  }

  /**
   * @param {string} route
   * @param {number | undefined} round
   * @param {number} after
   */
  #url(route, round, after) {
    const query = `lang=${document.documentElement.lang}&after=${after}`;
    const link = location.pathname.replace(/\/$/, "");
    return `${link}/${route}?${query}${round ? `&round=${round}` : ""}`;
  }

  /**
   * Ask until the host answers. It plays a move once, however often that is sent.
   * @param {string} url
   * @param {object} [body]
   */
  async #ask(url, body) {
    for (;;) {
      const reply = await this.#send(url, body);
      this.onTrouble(reply ? "" : say("away"));
      if (reply) return reply;
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  }

  /**
   * The news or a refusal; null if it is worth asking again.
   * @param {string} url
   * @param {object} [body]
   */
  async #send(url, body) {
    const headers = { "Content-Type": "application/json", "Sb-Protocol": "1" };
    const post = body ? { method: "POST", body: JSON.stringify(body) } : {};
    try {
      const reply = await fetch(url, { ...post, headers, signal: AbortSignal.timeout(SILENCE_MS) });
      return reply.status >= 500 || [408, 429].includes(reply.status) ? null : await reply.json();
    } catch {
      return null;
    }
  }

  /** The stream and a move's answer both bring news, in either order. @param {News} news */
  #take(news) {
    const known = this.news;
    if (known && news.round < known.round) return;
    if (news.round !== known?.round) this.protocol = [];
    if (news.version >= this.protocol.length) {
      const fresh = news.events.filter((line) => line.seq > this.protocol.length);
      this.protocol = news.whole ?? [...this.protocol, ...fresh];
      this.news = news;
    }
    this.onChange();
  }
}
