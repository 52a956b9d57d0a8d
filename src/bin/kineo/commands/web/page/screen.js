// The canvas: its size in the display's own pixels, its focus, and full screen.

// gl.js keeps the arrows and Space from scrolling, but not these.
const SCROLLING_KEYS = ["PageUp", "PageDown", "Home", "End"];

const view = {
  canvas: byId("glcanvas"),
  // The canvas's size in the display's pixels, if the browser reports that.
  exactSize: [0, 0],

  start() {
    const { canvas } = this;
    const observer = new ResizeObserver(([entry]) => {
      const [box] = entry.devicePixelContentBoxSize;
      this.exactSize = [box.inlineSize, box.blockSize];
    });
    if ("devicePixelContentBoxSize" in ResizeObserverEntry.prototype) {
      observer.observe(canvas, { box: "device-pixel-content-box" });
    }

    const takeFocus = () => canvas.focus({ preventScroll: true });
    takeFocus();
    addEventListener("focus", takeFocus);
    canvas.addEventListener("pointerdown", (event) => {
      takeFocus();
      // Otherwise a button that is released outside the iframe would stay held for ever.
      if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("keydown", (event) => {
      if (SCROLLING_KEYS.includes(event.key)) event.preventDefault();
      // A browser allows full screen only from within the event.
      if (event.key === "F11" || (event.key === "Enter" && event.altKey)) this.switchFullScreen(event);
    });
    canvas.addEventListener("webglcontextlost", () => notice.fail("The browser has taken the graphics away."));
  },

  switchFullScreen(event) {
    if (!document.fullscreenEnabled) return;
    event.preventDefault();
    if (event.repeat) return;
    const change = document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen();
    change.catch((refusal) => console.warn(refusal.message));
  },

  // Gives the canvas one pixel for each of the display's, so that the browser never scales the picture.
  fit(tellGame) {
    const { canvas } = this;
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((length, axis) => {
      const about = length * devicePixelRatio;
      // The exact size comes a frame late, and is wrong under a browser's emulation of another display.
      return Math.max(1, Math.abs(this.exactSize[axis] - about) <= 1 ? this.exactSize[axis] : Math.round(about));
    });
    if (canvas.width === width && canvas.height === height) return;
    Object.assign(canvas, { width, height });
    tellGame?.(width, height);
  },

  showHint(isPadInUse) {
    const isHidden = document.hasFocus() || isPadInUse;
    if (byId("hint").hidden !== isHidden) byId("hint").hidden = isHidden;
  },
};
