// What every page runs.
import "./js/core/connection.js";
import "./js/core/forms.js";
import "./js/core/refused.js";
import "./js/core/share.js";
import "./js/core/times.js";
