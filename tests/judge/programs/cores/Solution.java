import java.util.*;

class Solution {
    static int size, total;
    static int[][] spots;

    // A wired core is worth 1000, less the length of its wire.
    static int worth(int next, BitSet used) {
        if (next == total) return 0;
        int best = worth(next + 1, used), y = spots[next][0], x = spots[next][1];
        int[][] ways = {{-size, y}, {size, size - 1 - y}, {-1, x}, {1, size - 1 - x}};
        for (int[] way : ways) {
            BitSet wire = new BitSet();
            for (int k = 1; k <= way[1]; k++) wire.set(y * size + x + k * way[0]);
            if (wire.intersects(used)) continue;
            wire.or(used);
            best = Math.max(best, 1000 - way[1] + worth(next + 1, wire));
        }
        return best;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int t = 1, cases = in.nextInt(); t <= cases; t++) {
            size = in.nextInt();
            spots = new int[12][];
            total = 0;
            BitSet cores = new BitSet();
            for (int at = 0; at < size * size; at++) {
                if (in.nextInt() == 0) continue;
                cores.set(at);
                int y = at / size, x = at % size;
                if (y % (size - 1) != 0 && x % (size - 1) != 0) spots[total++] = new int[] {y, x};
            }
            System.out.println("#" + t + " " + Math.floorMod(-worth(0, cores), 1000));
        }
    }
}
