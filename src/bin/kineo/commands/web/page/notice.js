// What the page shows in place of the game: the loading bar, a failure, or the end.

const byId = (id) => document.getElementById(id);

const notice = {
  isFinal: false,

  setTitle(title) {
    document.title = byId("title").textContent = title;
    byId("glcanvas").setAttribute("aria-label", title);
  },

  setProgress(share) {
    byId("bar").value = share;
  },

  showGame() {
    byId("notice").hidden = true;
    byId("glcanvas").hidden = false;
  },

  // Only the first failure is shown: a panic's message says more than the trap that follows it.
  end(message) {
    if (this.isFinal) return;
    this.isFinal = true;
    byId("glcanvas").hidden = byId("hint").hidden = byId("bar").hidden = true;
    byId("notice").hidden = byId("again").hidden = false;
    byId("message").textContent = message;
    byId("again").onclick = () => location.reload();
  },

  fail(message) {
    if (!this.isFinal) console.error(message);
    this.end(message);
  },
};
