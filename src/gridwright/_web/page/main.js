// Starts the page. Each part watches the state that it shows, in state.js.

import { startControls } from "./controls.js";
import { exampleWork, openedWork } from "./editing.js";
import { startExporting } from "./exporting.js";
import { startFindings } from "./findings.js";
import { showWarnings, startImporting } from "./importing.js";
import { startKeyboard } from "./keyboard.js";
import { startKeeping } from "./keeping.js";
import { startLegend } from "./legend.js";
import { startMessages } from "./messages.js";
import { startPainter } from "./painter.js";
import { startPlanning } from "./planning.js";
import { startPlayback } from "./playback.js";
import { startPointer } from "./pointer.js";
import { startPreferences } from "./preferences.js";
import { startProbe } from "./probe.js";
import { opened } from "./setup.js";
import { startSolving } from "./solving.js";
import { update } from "./state.js";
import { startView } from "./view.js";

update({ work: opened ? openedWork(opened) : exampleWork("pipes") });
if (opened) showWarnings(opened);

startPreferences();
startMessages();
await startKeeping();
startControls();
startView(); // Before the parts that use the cursor: it drops a cursor left off a new board.
startSolving();
startProbe();
startPlayback();
startPlanning();
startLegend();
startFindings();
startPainter();
startPointer();
startKeyboard();
startImporting();
startExporting();
