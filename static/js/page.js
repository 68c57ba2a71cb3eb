/** The entry point of a figure's own page: an embed's figure, with the masthead and the dialogs. */
import "./masthead.js";
import "./ui/share.js";
import "./ui/downloads.js";
import "./ui/table.js";
import "./embed.js";
