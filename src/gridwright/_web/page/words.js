// What the page says: each phrase in English, then in Korean. The server words the answer.

import { state } from "./state.js";

const number = (value) => value.toLocaleString("en");

export const PHRASES = {
  problem: ["Problem", "문제"],
  pipes: ["Pipes", "파이프"],
  walls: ["Walls", "벽 부수기"],
  cores: ["Cores", "코어 연결"],
  plan: ["Plan", "계획"],
  pipesQuestion: [
    "How many routes can cross the map without sharing a cell, and where is the bottleneck?",
    "칸을 함께 쓰지 않고 지도를 가로지르는 경로는 최대 몇 개이고, 병목은 어디일까요?",
  ],
  wallsQuestion: [
    "How large a region would breaking each wall make? Point at a wall to see.",
    "벽 하나를 부수면 얼마나 큰 영역이 생길까요? 벽을 가리켜 확인해 보세요.",
  ],
  coresQuestion: [
    "How can the most cores be wired to the border, with the least wire?",
    "가장 많은 코어를 가장 짧은 전선으로 가장자리에 연결하려면 어떻게 할까요?",
  ],
  joinQuestion: [
    "Which walls join the regions at least cost? Paint targets to join only those.",
    "어느 벽을 열어야 가장 적은 비용으로 영역을 이을까요? 목표를 칠하면 그 영역만 잇습니다.",
  ],
  growQuestion: [
    "Which walls, within a budget, make the largest region? Drag the budget to see.",
    "예산 안에서 어느 벽을 열어야 영역이 가장 커질까요? 예산을 움직여 보세요.",
  ],
  routesQuestion: [
    "Which walls let that many routes fit, at least cost?",
    "어느 벽을 열어야 가장 적은 비용으로 그만큼의 경로가 지날까요?",
  ],
  otherLanguage: ["한국어", "English"],
  darkTheme: ["Dark", "어둡게"],
  lightTheme: ["Light", "밝게"],

  rules: ["Rules", "규칙"],
  goal: ["Goal", "목적"],
  join: ["Join regions", "영역 잇기"],
  grow: ["Use a budget", "예산으로 넓히기"],
  routes: ["Fit routes", "경로 늘리기"],
  carryOut: ["Open these walls", "이 벽들을 열기"],
  carriedOut: [
    (count) => `Opened ${count === 1 ? "1 wall" : `${number(count)} walls`}. Save the map to keep this, or undo it.`,
    (count) => `벽 ${number(count)}칸을 열었습니다. 지도를 저장하거나 되돌릴 수 있습니다.`,
  ],
  budget: ["Budget", "예산"],
  unit: ["Counted in", "예산 단위"],
  inPrices: ["Wall prices", "벽의 비용"],
  hectares: ["Hectares", "헥타르"],
  minSize: ["Least region size", "최소 영역 크기"],
  square: ["Corridor width", "통로 폭"],
  radius: ["Body radius", "몸체 반지름"],
  lengthsNote: ["A length is in cells, or in metres if it ends in m.", "길이는 칸 수입니다. 끝에 m을 붙이면 미터입니다."],
  count: ["Routes", "경로 수"],
  moves: ["Moves", "이동"],
  forward: ["Forward", "앞쪽 3방향"],
  four: ["4 ways", "4방향"],
  eight: ["8 ways", "8방향"],
  movesNote: [
    "Forward moves need opposite sides and, in a plan, no radius. So 4 ways are used.",
    "앞쪽 3방향은 마주 보는 두 변 사이에서만, 계획에서는 반지름이 없을 때만 쓸 수 있어 지금은 4방향으로 움직입니다.",
  ],
  from: ["From", "출발"],
  to: ["To", "도착"],
  left: ["Left side", "왼쪽 변"],
  right: ["Right side", "오른쪽 변"],
  top: ["Top side", "위쪽 변"],
  bottom: ["Bottom side", "아래쪽 변"],
  painted: ["Painted cells", "칠한 칸"],
  connectivity: ["Cells join", "칸 연결"],
  width: ["Break width", "부수는 너비"],
  best: ["Best breaks", "추천 개수"],
  layer: ["Walls show", "벽에 표시"],
  gains: ["Gain", "이득"],
  sizes: ["Region size", "영역 크기"],
  wires: ["Wires", "전선"],
  straight: ["Straight", "직선"],
  bending: ["Bending", "꺾기 허용"],

  brush: ["Brush", "붓"],
  core: ["Core", "코어"],
  wall: ["Wall", "벽"],
  priced: ["Wall price", "벽 비용"],
  pricesWalls: ["A price goes on a wall that is not locked.", "비용은 잠기지 않은 벽에만 칠할 수 있습니다."],
  marksOpenCells: ["Targets and ends go on open cells.", "목표, 출발, 도착은 빈칸에만 칠할 수 있습니다."],
  price: ["Price", "비용"],
  pricedCell: [(price) => `Wall, price ${price}`, (price) => `벽, 비용 ${price}`],
  target: ["Target", "목표"],
  locked: ["Locked", "잠긴 벽"],
  source: ["Source", "출발"],
  sink: ["Sink", "도착"],
  openCell: ["Open", "빈칸"],
  erase: ["Erase", "지우개"],
  pan: ["Pan", "화면 이동"],

  map: ["Map", "지도"],
  board: ["Board", "테스트 케이스"],
  rows: ["Rows", "행"],
  cols: ["Columns", "열"],
  example: ["Example", "예제"],
  random: ["Random", "무작위"],
  clear: ["Clear", "비우기"],
  open: ["Open…", "열기…"],
  openTitle: ["Open a map", "지도 열기"],
  openHelp: [
    "Paste contest text or a text map, or choose a file, with any that it names, such as a ROS map's image. You can also paste or drop one anywhere on the page.",
    "문제 입력이나 텍스트 지도를 붙여 넣거나 파일을 고르세요. ROS 지도의 이미지처럼 딸린 파일은 함께 고르세요. 페이지 어디에나 붙여 넣거나 끌어다 놓아도 됩니다.",
  ],
  mapText: ["Map text", "지도 텍스트"],
  openValues: ["Open values", "빈칸으로 읽을 값"],
  lockedValues: ["Locked values", "잠긴 벽으로 읽을 값"],
  inputLayer: ["Layer or band", "레이어 또는 밴드"],
  openQuestion: [
    "Which values are open ground? Choose, or type them below.",
    "어느 값이 빈칸인가요? 고르거나 아래에 적어 주세요.",
  ],
  layerQuestion: ["Which one holds the walls?", "벽은 어디에 들어 있나요?"],
  openChoice: [
    (value) => (value.trim() ? `${value} is open, and the rest are walls` : "Spaces are open, and the rest are walls"),
    (value) => `${value.trim() ? `${value} 값` : "공백"}만 빈칸, 나머지는 벽`,
  ],
  layerChoice: [(name) => name.trim() || "The one with no name", (name) => name.trim() || "이름이 없는 것"],
  rulesHelp: [
    "For a map of several values, say which are open, as in 2,5 or >=50.",
    "값이 여러 가지인 지도라면 2,5 또는 >=50처럼 빈칸인 값을 적어 주세요.",
  ],
  chooseFile: ["Choose a file…", "파일 고르기…"],
  openText: ["Open the text", "텍스트 열기"],
  openFile: ["Open the file", "파일 열기"],
  cancel: ["Cancel", "취소"],

  takeAway: ["Export", "내보내기"],
  copy: ["Copy as contest text", "문제 입력 형식으로 복사"],
  saveSvg: ["Save SVG", "SVG 저장"],
  savePng: ["Save PNG", "PNG 저장"],
  saveGeojson: ["Save GeoJSON", "GeoJSON 저장"],
  saveGpkg: ["Save GPKG", "GPKG 저장"],
  saveMap: ["Save map", "지도 저장"],
  saveAsText: ["Save as a text map", "텍스트 지도로 저장"],
  saved: [(name) => `Saved ${name}.`, (name) => `${name} 파일로 저장했습니다.`],
  savedUnopened: [
    "The plan's walls are still shut in it: press Open these walls first.",
    "계획의 벽은 아직 열지 않은 상태입니다. 먼저 '이 벽들을 열기'를 누르세요.",
  ],
  savedUnmarked: [
    "A map's file has no place for marks, prices or extra locks. The command line has them.",
    "지도 파일에는 표시, 비용, 따로 잠근 칸이 담기지 않습니다. 명령줄에는 들어 있습니다.",
  ],
  savedResized: [
    (name) => `It is a text map, as it no longer has the size of ${name}.`,
    (name) => `${name} 파일과 크기가 달라져 텍스트 지도로 저장했습니다.`,
  ],
  command: ["Command line…", "명령줄…"],
  commandTitle: ["The command that repeats this result", "이 결과를 다시 구하는 명령"],
  commandNeeds: [
    (names) => `It needs ${names}. Save the files, unpack them if they come as a zip, and put them beside your map.`,
    (names) => `필요한 파일: ${names}. 저장해서 지도 옆에 두세요. zip이면 압축을 풀어야 합니다.`,
  ],
  stoppedDoubt: [
    "You stopped this search. The command runs to its end, so its plan may differ.",
    "탐색을 중간에 멈췄습니다. 명령은 끝까지 찾으므로 계획이 다를 수 있습니다.",
  ],
  timedDoubt: [
    "This search was timed, so its plan may differ from one run to the next.",
    "시간을 정해 찾은 계획이어서 실행할 때마다 다를 수 있습니다.",
  ],
  saveNeeded: ["Save the files", "파일 저장"],
  copyCommand: ["Copy", "복사"],
  close: ["Close", "닫기"],
  copied: [
    (boards) => (boards > 1 ? `Copied all ${number(boards)} boards.` : "Copied."),
    (boards) => (boards > 1 ? `테스트 케이스 ${number(boards)}개를 모두 복사했습니다.` : "복사했습니다."),
  ],
  copiedOneBoard: [
    "This problem's input holds one map, so the other boards are left out.",
    "이 문제의 입력에는 지도가 하나만 들어가므로 다른 테스트 케이스는 빠졌습니다.",
  ],
  copiedInPart: [
    "Contest text has only two kinds of cell, so it does not keep the other kinds that you painted.",
    "문제 입력 형식에는 칸이 두 종류뿐이라 그 밖의 종류는 구분되지 않습니다.",
  ],
  copiedNoRules: [
    (names) => `The contest has its own rules, so its answer may differ. Left out: ${names}.`,
    (names) => `대회 문제는 규칙이 정해져 있어 답이 다를 수 있습니다. 빠진 규칙: ${names}.`,
  ],
  pastLimits: [
    (violation) => `The text is outside the contest's limits (${violation}).`,
    (violation) => `이 입력은 문제의 제한을 벗어납니다 (${violation}).`,
  ],
  restored: [
    "Your earlier work is back. Undo returns to the start.",
    "이전 작업을 불러왔습니다. 되돌리기를 누르면 처음 상태로 돌아갑니다.",
  ],
  earlier: ["Earlier work…", "이전 작업…"],
  earlierTitle: ["Earlier work", "이전 작업"],
  earlierHelp: ["This browser keeps these maps.", "이 브라우저에 보관된 지도입니다."],
  noEarlier: ["This browser keeps no other map.", "이 브라우저에 보관된 다른 지도가 없습니다."],
  edited: ["edited", "고침"],
  offered: [(name) => `Your earlier work is kept: ${name}.`, (name) => `이전 작업이 보관되어 있습니다: ${name}.`],
  bringBack: ["Bring it back", "불러오기"],

  mapLabel: [
    "The map. Arrow keys move, and Space paints.",
    "지도. 방향키로 움직이고 스페이스로 칠합니다.",
  ],
  place: [({ row, col }) => `row ${row}, column ${col}`, ({ row, col }) => `${row}행 ${col}열`],
  solving: ["Solving…", "계산 중…"],
  result: ["Result", "결과"],
  searching: ["Searching…", "탐색 중…"],
  stopping: ["Stopping…", "멈추는 중…"],
  stop: ["Stop", "멈추기"],
  moreTime: [(seconds) => `More time (${seconds} s)`, (seconds) => `더 찾기 (${seconds}초)`],
  tryAgain: ["Try again", "다시 시도"],
  rowsHelp: [
    "Point at a row to see it on the map, and press it to zoom in.",
    "표의 줄을 가리키면 지도에 표시되고, 누르면 그곳을 확대합니다.",
  ],
  undo: ["Undo", "되돌리기"],
  redo: ["Redo", "다시 하기"],
  zoomIn: ["Zoom in", "확대"],
  zoomOut: ["Zoom out", "축소"],
  fit: ["Fit", "맞춤"],
  play: ["Play", "재생"],
  pause: ["Pause", "멈춤"],
  step: ["Step", "하나씩"],
  laid: ["Routes laid", "놓은 경로"],
  controls: ["Mouse and keys", "마우스와 키보드"],
  keys: [
    `Drag: paint, or erase if you start on a painted cell
     Right drag: pan · Wheel: zoom
     Arrows: move on the map (Alt: by ten)
     Space: paint · Shift+arrows: paint a line
     1 to 7: brush · + − 0: zoom
     Ctrl+Z, Ctrl+Y: undo, redo`,
    `드래그: 칠하기 (칠한 칸에서 시작하면 지우기)
     오른쪽 드래그: 화면 이동 · 휠: 확대/축소
     방향키: 지도에서 이동 (Alt: 10칸씩)
     스페이스: 칠하기 · Shift+방향키: 선 긋기
     1~7: 붓 선택 · + − 0: 확대/축소
     Ctrl+Z, Ctrl+Y: 되돌리기, 다시 하기`,
  ],

  dismiss: ["Dismiss", "닫기"],
  cannotSolve: ["No answer:", "답을 구할 수 없습니다:"],
  cannotOpen: ["Not opened:", "열 수 없습니다:"],
  cannotCopy: ["Not copied:", "복사할 수 없습니다:"],
  cannotRepeat: ["No command line:", "명령줄을 만들 수 없습니다:"],
  cannotSave: ["Not saved:", "저장할 수 없습니다:"],
  cannotEnter: ["Not changed:", "바꿀 수 없습니다:"],
  outOfRange: [
    ({ name, min, max, step }) =>
      `${name} takes ${{ 2: "an odd", any: "a" }[step] ?? "a whole"} number from ${min} to ${number(max)}.`,
    ({ name, min, max, step }) =>
      `${name} 값은 ${min}부터 ${number(max)}까지의 ${{ 2: "홀수", any: "수" }[step] ?? "정수"}여야 합니다.`,
  ],
  noLength: [
    ({ name }) => `${name} takes a number of cells, or metres as in 90m.`,
    ({ name }) => `${name} 값은 칸 수로 쓰거나 90m처럼 미터로 써 주세요.`,
  ],
  noServer: [
    "the server does not reply. Run gridwright explore again on this port, and the page will carry on. Your map is still here.",
    "서버가 응답하지 않습니다. 같은 포트로 gridwright explore를 다시 실행하면 자동으로 이어집니다. 지도는 그대로 있습니다.",
  ],
  lostFile: [
    (name) => `The server no longer has ${name}, so this is a plain map for now. Open that file again, with the same rule, to save in its format. Your edits will stay.`,
    (name) => `서버에 ${name} 파일이 없어 지금은 일반 지도로 다룹니다. 원래 형식으로 저장하려면 그 파일을 같은 규칙으로 다시 여세요. 고친 내용은 그대로 남습니다.`,
  ],
  tooManyCells: [
    ({ cells }) => `the page takes at most ${number(cells)} cells.`,
    ({ cells }) => `이 페이지에서는 ${number(cells)}칸까지 다룰 수 있습니다.`,
  ],
  tooManyBytes: [
    ({ bytes }) => `the page takes files of at most ${bytes / 2 ** 20} MiB.`,
    ({ bytes }) => `이 페이지에서는 ${bytes / 2 ** 20} MiB 이하의 파일만 열 수 있습니다.`,
  ],
};

/** Words from the server, which sends each text in both languages. */
export const told = (words) => words[state.lang];

export function say(name, details) {
  const phrase = PHRASES[name][state.lang === "ko" ? 1 : 0];
  return typeof phrase === "function" ? phrase(details) : phrase;
}
