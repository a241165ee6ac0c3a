// On the page of a table that this phone is no longer at: what it never managed to send.
import { one } from "../core/page.js";
import { asText } from "./outbox.js";

one("#stranded").hidden = !asText();
one("#stranded .lines").textContent = one("#stranded [data-share]").dataset.share = asText();
