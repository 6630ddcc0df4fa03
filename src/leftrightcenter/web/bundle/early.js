"use strict";(()=>{location.pathname.startsWith("/t/")&&Object.assign(window,{earlySocket:new WebSocket(`${location.origin.replace("http","ws")}/ws`)});})();
