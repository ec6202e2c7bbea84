// The mouse and fingers on the canvas, and the touch controls around it.
const WHEEL_STEP = 40;
// How far a finger may slide and still tap, and how far it swipes for each row.
const SWIPE_STEP = 14;

export function listenToCanvas(game, display, buttons) {
  const screen = document.getElementById("screen");
  const click = (event) => game.act(({ presenter }) => presenter.click(...display.place(event)));
  screen.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") game.act(({ presenter }) => presenter.hover(...display.place(event)));
  });
  screen.addEventListener("pointerleave", () => game.act(({ presenter }) => presenter.leave()));
  screen.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" && event.button === 0) click(event);
    if (event.button === 2) buttons.tap("escape");
  });
  listenToFingers(screen, click, (rows) => game.act(({ controller }) => controller.scroll(rows)));
  screen.addEventListener("contextmenu", (event) => event.preventDefault());
  let turned = 0;
  const wheel = (event) => {
    event.preventDefault();
    turned += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_STEP : event.deltaY;
    if (Math.abs(turned) < WHEEL_STEP) return;
    const rows = Math.sign(turned);
    turned = 0;
    game.act(({ presenter }) => presenter.scroll(rows));
  };
  screen.addEventListener("wheel", wheel, { passive: false });
}

// Whether a touch is a tap is known only when the finger lifts.
function listenToFingers(screen, tap, swipe) {
  const fingers = new Map();
  screen.addEventListener("pointerdown", ({ pointerType, pointerId, clientX, clientY, button }) => {
    if (pointerType !== "mouse" && button === 0) fingers.set(pointerId, { x: clientX, y: clientY, slid: false });
  });
  screen.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    finger.slid ||= Math.hypot(clientX - finger.x, clientY - finger.y) >= SWIPE_STEP;
    const rows = Math.trunc((finger.y - clientY) / SWIPE_STEP);
    finger.y -= rows * SWIPE_STEP;
    if (rows) swipe(rows);
  });
  screen.addEventListener("pointerup", (event) => {
    if (fingers.get(event.pointerId)?.slid === false) tap(event);
    fingers.delete(event.pointerId);
  });
  screen.addEventListener("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
}

export function listenToTouchControls(buttons) {
  for (const group of document.querySelectorAll(".touch")) {
    group.addEventListener("contextmenu", (event) => event.preventDefault());
    // These act as the finger lands. Its lifting must not click a choice that has come up under it.
    group.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    group.addEventListener("pointerdown", (event) => {
      // The keyboard stays with the game.
      event.preventDefault();
      const key = event.target.dataset.key;
      if (key) buttons.down(event.pointerId, key);
    });
    // A screen reader or a keyboard clicks with no pointer.
    group.addEventListener("click", ({ pointerType, target }) => {
      if (pointerType === "" && target.dataset.key) buttons.tap(target.dataset.key);
    });
  }
  // On the window, since a scene's button may be gone before the finger lifts.
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, (event) => buttons.up(event.pointerId));
  }
}
