// The mouse and fingers on the canvas, and the touch controls around it.
const WHEEL_STEP = 40;
// How far a finger may slide and still tap, and how far it swipes for each row.
const SWIPE_STEP = 14;
// Of the pad's width. A thumb must be well off an axis to hold two directions at once.
const DEAD_ZONE = 0.1;
const DIAGONAL = 0.6;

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
  listenToPad(document.getElementById("pad"), buttons);
}

function listenToPad(pad, buttons) {
  const steer = (x, y) => {
    const pushes = { up: -y, down: y, left: -x, right: x };
    const least = Math.max(DEAD_ZONE, DIAGONAL * Math.max(Math.abs(x), Math.abs(y)));
    for (const arrow of pad.children) {
      const way = arrow.dataset.way;
      if (arrow.classList.toggle("held", pushes[way] > least)) buttons.down(arrow, way);
      else buttons.up(arrow);
    }
  };
  const follow = ({ pointerId, clientX, clientY }) => {
    if (!pad.hasPointerCapture(pointerId)) return;
    const box = pad.getBoundingClientRect();
    steer((clientX - box.left) / box.width - 0.5, (clientY - box.top) / box.height - 0.5);
  };
  pad.addEventListener("pointerdown", (event) => {
    pad.setPointerCapture(event.pointerId);
    follow(event);
  });
  pad.addEventListener("pointermove", follow);
  for (const end of ["pointerup", "pointercancel"]) pad.addEventListener(end, () => steer(0, 0));
}
