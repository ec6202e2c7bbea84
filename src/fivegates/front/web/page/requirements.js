// Not a module, since a page opened from disk runs none.
{
  const lack =
    location.protocol === "file:"
      ? "Browsers run this game only from a web server. Put the folder on one, or export with --serve."
      : typeof WebAssembly === "undefined" && "This game needs a browser with WebAssembly.";
  if (lack) {
    document.body.dataset.state = "unable";
    document.getElementById("status").textContent = lack;
  }
}
