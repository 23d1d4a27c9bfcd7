const [header, ...lines] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const width = Number(header.split(" ")[1]);
const owner = lines.map(() => new Array(width).fill(null));
const sides = (y, x) => [[y, x + 1], [y + 1, x], [y, x - 1], [y - 1, x]];

function claim(y, x, region) {
  if (lines[y]?.[x] !== "0" || owner[y][x]) return;
  owner[y][x] = region;
  region.size++;
  claim(y, x + 1, region);
  claim(y + 1, x, region);
  claim(y, x - 1, region);
  claim(y - 1, x, region);
}

function digit(y, x) {
  let total = 1;
  for (const region of new Set(sides(y, x).map(([a, b]) => owner[a]?.[b]))) total += region?.size ?? 0;
  return total % 10;
}

owner.forEach((row, y) => row.forEach((_, x) => claim(y, x, { size: 0 })));
console.log(owner.map((row, y) => row.map((region, x) => (region ? 0 : digit(y, x))).join("")).join("\n"));
