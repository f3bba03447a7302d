// scripts/build joins this and all that it imports into built/main.js, which is what phones load.
import "./awake.js";
import "./buzz.js";
import "./forms.js";
import "./players.js";
import "./range.js";
import "./search.js";
import "./sheets.js";
import "./short_names.js";
import "./taps.js";
import "./zone.js";
import { goLive } from "./live.js";

const FOR_ONE_PAGE = {
  desk: () => import("./desk.js"),
  pods: () => import("./pods.js"),
  projector: () => import("./projector.js"),
  rematch: () => import("./rematch.js"),
  replay: () => import("./replay.js"),
  room: () => import("./room.js"),
};

document.documentElement.dataset.ready = "";
FOR_ONE_PAGE[document.body.dataset.script]?.();
if (document.body.dataset.live) goLive(document.body.dataset.live);
