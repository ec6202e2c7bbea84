// Not a module, since a page opened from disk runs none.
{
  const lack =
    location.protocol === "file:"
      ? "This game cannot run from disk. Export it with --serve, or put the folder on a web host."
      : typeof WebAssembly === "undefined" && "This game needs a browser with WebAssembly.";
  if (lack) {
    document.body.dataset.state = "unable";
    document.getElementById("status").textContent = lack;
  }
}
