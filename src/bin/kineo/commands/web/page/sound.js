// Plays what the engine mixes, as short buffers laid end to end a little ahead of the device.
//
// An audio worklet would be no steadier, since the mixer runs on this thread, and needs a secure origin.

// In seconds. The queue lasts for the longest recent frame and a margin, up to a limit.
const SPARE_SOUND = 0.03;
const MOST_SOUND = 0.25;
// The share of the longest frame that is still remembered one frame later.
const MEMORY = 0.98;
// A device takes a moment to start. For this many milliseconds, the effects of the first press wait for it.
const TIME_TO_WAKE = 500;

const sound = {
  context: null,
  wokenAt: -Infinity,
  // On the device's clock: where the queue ends, in frames, and when it was last filled, in seconds.
  end: 0,
  filledAt: null,
  longestGap: 0,

  start() {
    for (const gesture of ["keydown", "pointerdown", "pointerup"]) addEventListener(gesture, () => this.wake(), true);
    // A hidden page has no frames, so its queue runs out. That says nothing about how long a frame is.
    document.addEventListener("visibilitychange", () => (this.filledAt = null));
  },

  // A browser refuses to play, with a warning, until the user has made a gesture. Not every key counts as one.
  wake() {
    if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
    this.context ??= new AudioContext();
    if (this.context.state === "running") return;
    this.wokenAt = performance.now();
    // With no device, the game is silent.
    this.context.resume().catch(() => {});
  },

  fill(game) {
    // The gesture may have come while the game was loading, or from a gamepad.
    if (!this.context && navigator.userActivation?.hasBeenActive) this.wake();
    if (this.context?.state !== "running") {
      // Otherwise all the sound that could not be played would come at once.
      if (performance.now() - this.wokenAt > TIME_TO_WAKE) game.kineo_cancel_sounds();
      return;
    }
    const { currentTime: now, sampleRate: rate } = this.context;
    this.longestGap = Math.min(Math.max(now - (this.filledAt ?? now), this.longestGap * MEMORY), MOST_SOUND);
    this.filledAt = now;
    // After a gap, the queue starts again a little ahead of the device.
    if (this.end <= now * rate) this.end = Math.ceil((now + SPARE_SOUND / 2) * rate);
    const count = Math.ceil((now + Math.min(this.longestGap + SPARE_SOUND, MOST_SOUND)) * rate) - this.end;
    if (count <= 0) return;

    // Mixing may grow the memory, which replaces its buffer.
    const address = game.kineo_mix(count, rate) >>> 0;
    const samples = new Float32Array(game.memory.buffer, address, 2 * count);
    const buffer = this.context.createBuffer(2, count, rate);
    buffer.copyToChannel(samples.subarray(0, count), 0);
    buffer.copyToChannel(samples.subarray(count), 1);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.start(this.end / rate);
    this.end += count;
  },
};
