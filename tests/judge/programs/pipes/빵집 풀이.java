package study.day3;

import java.io.*;
import java.util.*;

// 위에서부터 차례로 놓는다.
public class 빵집_풀이 {
    static char[][] field;

    static boolean go(int y, int x) {
        if (y < 0 || y == field.length || field[y][x] != '.') return false;
        field[y][x] = '-';
        return x + 1 == field[y].length || go(y - 1, x + 1) || go(y, x + 1) || go(y + 1, x + 1);
    }

    public static void main(String[] args) throws IOException {
        System.setIn(new FileInputStream("res/입력.txt"));
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        field = new char[Integer.parseInt(new StringTokenizer(in.readLine()).nextToken())][];
        for (int y = 0; y < field.length; y++) field[y] = in.readLine().toCharArray();
        int pipes = 0;
        for (int y = 0; y < field.length; y++) if (빵집_풀이.go(y, 0)) pipes++;
        System.out.println(pipes);
    }
}
