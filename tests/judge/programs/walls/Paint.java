import java.util.*;

// Each region adds its size to the walls around it, once each.
public class Paint {
    static int n, m, turn;
    static char[][] map;
    static int[][] mark;
    static List<int[]> shore;

    static int visit(int r, int c) {
        if (r < 0 || c < 0 || r >= n || c >= m || mark[r][c] == turn) return 0;
        mark[r][c] = turn;
        if (map[r][c] == '1') {
            shore.add(new int[] {r, c});
            return 0;
        }
        return 1 + visit(r + 1, c) + visit(r - 1, c) + visit(r, c + 1) + visit(r, c - 1);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        m = in.nextInt();
        map = new char[n][];
        for (int r = 0; r < n; r++) map[r] = in.next().toCharArray();
        mark = new int[n][m];
        int[][] sum = new int[n][m];
        for (int at = 0; at < n * m; at++) {
            if (map[at / m][at % m] == '1' || mark[at / m][at % m] > 0) continue;
            turn++;
            shore = new ArrayList<>();
            int size = visit(at / m, at % m);
            for (int[] wall : shore) sum[wall[0]][wall[1]] += size;
        }
        StringBuilder out = new StringBuilder();
        for (int r = 0; r < n; r++, out.append('\n'))
            for (int c = 0; c < m; c++) out.append((sum[r][c] + map[r][c] - '0') % 10);
        System.out.print(out);
    }
}
