// What waits for me shows on the browser tab, and may chime.
(() => {
  if (!document.getElementById("bell")) return;

  const SOUND = "marchen-chime";
  const READING_TIME = 3000;
  const icon = document.querySelector("link[rel=icon]");
  const plain = { title: document.title, icon: icon.href };
  const soundIsOn = () => localStorage.getItem(SOUND) === "on";
  const waiting = () => [...document.querySelectorAll("#bell [data-errand]")].map((link) => link.href + link.text);
  let known; // What was waiting as the page opened is no news, and does not chime.
  let audio, reading;

  function chime() {
    audio ??= new AudioContext();
    audio.resume();
    for (const [pitch, delay] of [[784, 0], [1175, 0.14]]) {
      const at = audio.currentTime + delay;
      const tone = new OscillatorNode(audio, { frequency: pitch });
      const level = new GainNode(audio, { gain: 0 });
      level.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 0.7);
      tone.connect(level).connect(audio.destination);
      tone.start(at);
      tone.stop(at + 0.7);
    }
  }

  function show() {
    const now = waiting();
    if (soundIsOn() && known && now.some((errand) => !known.includes(errand))) chime();
    known = now;
    document.title = now.length ? `(${now.length}) ${plain.title}` : plain.title;
    icon.href = now.length ? document.getElementById("bell").dataset.icon : plain.icon;
    document.getElementById("bell-sound").ariaChecked = soundIsOn();
    readWhispers();
  }

  // Whispers count as read once the log has been in front of their hearer for a moment.
  function readWhispers() {
    const inView = () => document.hasFocus() && document.getElementById("log")?.offsetParent;
    clearTimeout(reading);
    if (!inView()) return;
    reading = setTimeout(() => inView() && document.getElementById("bell-whispers")?.requestSubmit(), READING_TIME);
  }

  document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "bell" && show());
  document.getElementById("log-tab")?.addEventListener("change", readWhispers);
  addEventListener("focus", readWhispers);
  addEventListener("storage", show);

  document.addEventListener("click", ({ target }) => {
    if (target.id === "bell-sound") {
      localStorage.setItem(SOUND, soundIsOn() ? "off" : "on");
      if (soundIsOn()) chime();
      show();
    } else if (target.matches("[data-errand]")) {
      target.closest("details").open = false;
    } else if (target.matches("[data-tick-heroes]")) {
      for (const box of target.form.querySelectorAll("[data-group=Heroes]")) box.checked = true;
    }
  });
})();
