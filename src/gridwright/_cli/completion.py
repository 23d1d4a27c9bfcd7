"""`gridwright completion`: print a tab-completion script."""

import argparse

import shtab

from gridwright._cli.parser import build_parser


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = 'example, for ~/.bashrc:\n  eval "$(gridwright completion bash)"'
    parser.add_argument("shell", choices=shtab.SUPPORTED_SHELLS)


def run(args: argparse.Namespace) -> int:
    print(shtab.complete(build_parser(), shell=args.shell))
    return 0
