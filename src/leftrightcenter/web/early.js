// Runs before the rest of the page has come, so that an invitation's connection opens meanwhile.
// core/backend.js takes it over.

if (location.pathname.startsWith("/t/"))
  Object.assign(window, { earlySocket: new WebSocket(`${location.origin.replace("http", "ws")}/ws`) });
