// Tells the server whose midnight turns a daily game over.
for (const field of document.querySelectorAll("input[name=zone]")) {
  field.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
}
