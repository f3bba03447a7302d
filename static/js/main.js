import "./buzz.js";
import "./forms.js";
import "./players.js";
import "./range.js";
import "./search.js";
import "./sheets.js";
import "./taps.js";
import "./zone.js";
import { goLive } from "./live.js";

if (document.body.dataset.live) goLive(document.body.dataset.live);
