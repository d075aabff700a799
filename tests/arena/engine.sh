#!/bin/sh
# A scripted Brandubh engine. From the start position it moves one piece to and fro, so that two of them
# repeat the position and the attackers win after eight plies. Its argument names a fault.

fault=$1
echo "$fault" >>starts

case $fault in
    stillborn) echo "no network file" >&2; exit 7 ;;
    cores) grep Cpus_allowed_list /proc/self/status >>cores ;;
    mute) exec sleep 60 ;;
    # What a terminal does to a program that asks it for a password.
    prompt) sleep 0.5; kill -s TTIN 0; exec sleep 60 ;;
esac

move() {
    case $((plies % 4)) in
        0) step=d1c1 reply=d3e3 ;;
        1) step=d3e3 reply=c1d1 ;;
        2) step=c1d1 reply=e3f3 ;;
        3) step=e3d3 reply=d1b1 ;;
    esac
    bound=
    if [ "$fault" = bound ]; then
        echo "info depth 2 score cp 0 pv $step"
        if [ $((plies % 2)) = 0 ]; then bound=lowerbound; else bound=upperbound; fi
    fi
    echo "info depth 3 score cp $((plies % 2 == 0 ? -700 : 700)) $bound pv $step"
    # Each side's first guess is right, and its second wrong.
    echo "bestmove $step ponder $reply"
}

go() {
    case $fault in
        crash) printf 'bad \033[2J] index\n' >&2; exit 3 ;;
        orphan) sleep 60 & exit 4 ;;
        silent) ;;
        slow) sleep 0.3; move ;;
        # Suspends the runner once, as Ctrl-Z does.
        pause) fault=sound; kill -s STOP $PPID; sleep 2; kill -s CONT $PPID; move ;;
        lines) while :; do echo "info string again"; done ;;
        long-line) while :; do printf '%01000d' 0; done ;;
        stderr) while :; do echo again >&2; done ;;
        illegal) echo "bestmove d4d5" ;;
        nonsense) echo "bestmove (none)" ;;
        twice) move; echo "bestmove a1a1" ;;
        # Holds the named pipe open, as does its child, for as long as either lives.
        linger) exec 3>alive; sleep 60 & echo here >&3; trap '' HUP INT TERM; exec sleep 60 ;;
        # Stalls after as many moves as the file "gate" allows, if there is one.
        gated)
            moves=$((moves + 1))
            if [ -f gate ] && [ "$moves" -gt "$(cat gate)" ]; then : >stalled; else move; fi
            ;;
        *) move ;;
    esac
}

moves=0
while read -r command rest; do
    case $command in
        uci | ugi) echo "option name Hash type spin default 1 min 1 max 9"; echo "${command}ok" ;;
        isready) echo readyok ;;
        position)
            # shellcheck disable=SC2086
            case $rest in *moves*) set -- ${rest#*moves}; plies=$# ;; *) plies=0 ;; esac
            ;;
        go) case $rest in ponder*) ;; *) go ;; esac ;;
        ponderhit) go ;;
        stop) echo "bestmove a1a1" ;;
        quit) exit ;;
    esac
done
