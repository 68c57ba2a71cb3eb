/** The entry point of a figure's own page: an embed's figure, with the masthead and the dialogs. */
import "./masthead.js";
import "./share.js";
import "./downloads.js";
import "./table.js";
import "./main.js";
