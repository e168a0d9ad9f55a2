// A button that puts its value on the clipboard.
export function offerCopy(button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    // Not navigator.clipboard, which plain http and a course site's frames do not have.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", button.value);
      event.preventDefault();
    };
    getSelection().selectAllChildren(button); // Safari wants something selected
    addEventListener("copy", fill);
    const done = document.execCommand("copy");
    removeEventListener("copy", fill);
    getSelection().removeAllRanges();
    button.textContent = done ? "Copied" : "Not allowed here: download it";
    setTimeout(() => {
      button.textContent = "Copy";
    }, 2000);
  });
}
