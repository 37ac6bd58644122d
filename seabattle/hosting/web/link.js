// The page's connection to the host: it follows the game, and sends the waiting moves in order.
//
// A browser keeps only six connections to one host, and a stream holds one of them for good. So
// only the window that was used last has a stream, and the others ask for the news every second.
/* global draw, say, state */
/* exported openLink, play, watchNextRound */

/** The link's path, without any punctuation that a chat left on it. */
const LINK = location.pathname.replace(/^(.*\/g\/[0-9a-z]+).*/i, "$1");
const WINDOW_ID = String(Math.random());
const PAUSE_MS = 1000;
/** A stream says something every two seconds, so after this long it is taken to be dead. */
const SILENCE_MS = 5000;

/** What the tab had before a reload. A new tab takes over a move that another could not send. */
const kept = load("sessionStorage", LINK) ?? load("localStorage", LINK) ?? { waiting: [] };
/** @type {EventSource | undefined} */
let stream;
let followTimer = 0;
let isSending = false;
/** How long a reply may take. It grows when replies come late, so that a very slow link works. */
let patienceMs = SILENCE_MS;

/** @param {"localStorage" | "sessionStorage"} storage @param {string} key */
function load(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null; // A browser may forbid storage, and the page must work without it.
  }
}

/** @param {"localStorage" | "sessionStorage"} storage @param {string} key @param {unknown} value */
function save(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(key);
    else window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // A browser may forbid storage, and the page must work without it.
  }
}

/** Keep the round and the waiting moves, so that they outlive a reload. */
function remember() {
  save("sessionStorage", LINK, { round: state.news?.round, waiting: state.waiting });
}

/** @param {string} route @param {number | undefined} round @param {number} after */
function address(route, round, after) {
  // `presence` asks a stream to tell who comes and goes; `polling` says that the player is here.
  const wishes = document.hidden ? "" : "&presence&polling";
  const query = `lang=${document.documentElement.lang}&after=${after}${wishes}`;
  return `${LINK}/${route}?${query}${round ? `&round=${round}` : ""}`;
}

/** The news or a refusal. Null means “try again later”. @param {Response} response */
async function readReply(response) {
  if (response.status >= 500 || [408, 429].includes(response.status)) return null;
  const reply = await response.json();
  return reply?.version || reply?.message ? reply : null;
}

/**
 * Ask the host once. The result is the news or a refusal, or null if the host did not answer.
 * @param {string} url
 * @param {object} [body]
 */
async function ask(url, body) {
  const headers = { "Content-Type": "application/json", "Sb-Protocol": "1" };
  const post = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), patienceMs);
  const reply = await fetch(url, { ...post, headers, signal: limit.signal })
    .then(readReply)
    .catch(() => null);
  clearTimeout(timer);
  if (limit.signal.aborted) patienceMs = Math.min(2 * patienceMs, 4 * SILENCE_MS);
  if (state.trouble !== "closed") state.trouble = reply ? "" : "away";
  if (reply?.error === "bad_link") state.trouble = "closed";
  return reply;
}

/** Take in the news. The stream and the replies both bring it, in any order. @param {News} news */
function take(news) {
  const round = state.news?.round ?? 0;
  if (news.round < round || (news.round === round && news.version < state.log.length)) return;
  if (news.round > round) state.log = [];
  const fresh = news.events.filter((line) => line.seq > state.log.length);
  const isNewPhase = news.phase !== state.news?.phase;
  if (isNewPhase) Object.assign(state, { question: "", cursor: null });
  if (isNewPhase || fresh.some((line) => line.type === "shot")) state.advice = "";
  state.log = news.whole ?? [...state.log, ...fresh];
  state.news = news;
  remember();
}

/** Ask for the round to begin with: the latest, unless it is a rematch that is only offered. */
async function firstNews() {
  if (state.waiting.length) return ask(address("state", kept.round, 0));
  /** @type {News | null} */
  const latest = await ask(address("state", undefined, 0));
  if (!latest?.version || latest.round === 1 || latest.round === kept.round) return latest;
  const before = await ask(address("state", latest.round - 1, 0));
  return !before || before.rematch_offered ? before : latest;
}

/** Follow the game afresh after this long, unless this is called again. @param {number} ms */
function followAfter(ms) {
  clearTimeout(followTimer);
  followTimer = setTimeout(follow, ms);
}

/** Ask for the news, and then either listen to the stream or ask again soon. */
async function follow() {
  const known = state.news;
  const after = state.log.length;
  stream?.close();
  clearTimeout(followTimer);
  // A hidden tab asks only until its title can say “Your turn”. After that its player is away.
  const expectsNews = !known || (known.seat && known.action === "wait");
  if ((document.hidden && !expectsNews) || state.trouble === "closed") return;
  const reply = await (known ? ask(address("state", known.round, after)) : firstNews());
  if (reply?.error) drop(reply);
  if (reply?.error === "no_round" || reply?.version < after) {
    // The host has gone back to an older copy of its save file, so the page starts afresh.
    kept.round = known?.round;
    Object.assign(state, { news: null, log: [] });
  } else if (reply?.version) {
    take(reply);
    sendWaiting();
  }
  draw();
  if (reply?.version && state.news && mayStream()) listen(state.news.round);
  else followAfter(PAUSE_MS);
}

function claimStream() {
  if (!document.hidden) save("localStorage", "stream", WINDOW_ID);
}

function mayStream() {
  return !document.hidden && load("localStorage", "stream") === WINDOW_ID;
}

/** @param {number} round */
function listen(round) {
  stream?.close();
  stream = new EventSource(address("events", round, state.log.length));
  let pause = PAUSE_MS;
  for (const kind of ["message", "alive"]) {
    stream.addEventListener(kind, ({ data }) => {
      pause = PAUSE_MS / 5; // The host ends a sound stream now and then, to see who is still there.
      followAfter(mayStream() ? SILENCE_MS : 0);
      if (kind === "message") take(JSON.parse(data));
      draw();
    });
  }
  stream.addEventListener("error", () => {
    stream?.close();
    followAfter(pause);
  });
  followAfter(SILENCE_MS);
}

/**
 * Make a move. It waits behind the earlier ones, and is sent until the host answers.
 * @param {string} route
 * @param {Move["body"]} [body]
 * @param {string} [cell]
 */
function play(route, body = {}, cell) {
  state.waiting.push({ route, body, cell });
  remember();
  sendWaiting();
}

async function sendWaiting() {
  if (isSending) return;
  isSending = true;
  while (state.news && state.waiting.length) {
    const move = state.waiting[0];
    const { round, version } = state.news;
    move.after ??= version;
    remember();
    save("localStorage", LINK, { round, waiting: [move] });
    const reply = await ask(address(move.route, round, move.after), move.body);
    if (reply) save("localStorage", LINK, null);
    if (reply?.error) drop(reply);
    else if (reply) {
      state.waiting.shift();
      take(reply);
      if (reply.round !== round) follow();
    }
    remember();
    draw();
    if (!reply) await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
  isSending = false;
}

/**
 * Drop the first waiting move, and say why. The moves behind it go too, as they counted on it,
 * unless it is only a name or a ship that the rules do not allow.
 * @param {{error: string, message: string}} refusal
 */
function drop({ error, message }) {
  const cell = state.waiting[0]?.cell;
  const isAlone = ["bad_name", "bad_fleet", "no_room", "no_ship", "too_many_moves"].includes(error);
  state.waiting = isAlone ? state.waiting.slice(1) : [];
  const words = [cell && say("dropped", { cell }), error !== "bad_link" && message];
  state.refusal ||= words.filter(Boolean).join(" ");
}

/** @param {News} news */
async function watchNextRound(news) {
  const reply = await ask(address("state", news.round + 1, 0));
  if (reply?.version) take(reply);
  follow();
}

function openLink() {
  state.waiting = kept.waiting;
  window.addEventListener("focus", claimStream);
  window.addEventListener("storage", () => {
    if (stream?.readyState === EventSource.OPEN && !mayStream()) follow();
  });
  document.addEventListener("visibilitychange", () => {
    claimStream();
    follow();
  });
  claimStream();
  follow();
}
