// Gives the engine the state of each gamepad, in the browser's standard layout.

const AXES = 4;
const BUTTONS = 16;

const gamepads = {
  // The pads, by their index. One that has been unplugged leaves a gap.
  all: [],
  // A pad needs no focus, so its player needs no hint to click.
  isInUse: false,

  poll() {
    try {
      this.all = Array.from(navigator.getGamepads?.() ?? []);
    } catch {
      // In an iframe whose host does not allow gamepads, the call throws.
      this.all = [];
    }
    this.isInUse ||= this.all.some((pad) => pad?.buttons.some((button) => button.pressed));
  },

  // Fills `values` with the axes and then the buttons, and returns whether there is such a pad.
  read(number, values) {
    const pad = this.all[number];
    if (!pad || pad.connected === false) return false;
    // In an unknown layout, the other axes may be triggers, which rest at one end.
    values.set(pad.axes.slice(0, pad.mapping === "standard" ? AXES : 2));
    values.set(pad.buttons.slice(0, BUTTONS).map((button) => button.value || Number(button.pressed)), AXES);
    return true;
  },
};
