// Lets a test read the game. Firefox gives a WebDriver's own scripts other copies of the modules.
const { tab } = (await import(new URL("main.js", location.href))).game;
Object.assign(window, { tab, controller: tab.controller, errors: [] });
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));

// A toast goes away by itself, maybe before a slow test looks.
const toast = document.getElementById("toast");
window.toasts = [toast.textContent];
new MutationObserver(() => toasts.push(toast.textContent)).observe(toast, { childList: true });
