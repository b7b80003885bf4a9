#!/bin/sh
usage() {
    echo "usage: sh run.sh [-p PROFILE] [-t LAST_TIER] JAVA [FLAG...]"
    echo "PROFILE is jvms, or hotspot-8, -11, -17, -21 or -25 (default: that of a HotSpot JAVA, else @PROFILE@)."
    echo "Each test runs in its own folder, so a path in a FLAG has to be absolute."
    exit "$1"
}

profile='' last_tier=5
while getopts p:t:h option; do
    case $option in
        p) profile=$OPTARG ;;
        t) last_tier=$OPTARG ;;
        h) usage 0 ;;
        *) usage 2 >&2 ;;
    esac
done
shift $((OPTIND - 1))
[ $# -gt 0 ] || usage 2 >&2
case $1 in /*) java=$1 ;; */*) java=$PWD/$1 ;; *) java=$1 ;; esac
shift
if ! command -v "$java" >/dev/null; then
    echo "there is no program $java" >&2
    usage 2 >&2
fi
cd "$(dirname "$0")" || exit 2

if [ -z "$profile" ]; then
    greeting=$(cd support/classes && "$java" "$@" -cp . loaderspec.export.Greeting 2>/dev/null)
    release=$(echo "$greeting" | sed -n 's/.*java.specification.version \(1\.\)\{0,1\}//p')
    case $greeting in *HotSpot* | *OpenJDK*' VM'*) profile=hotspot-$release ;; esac
    case $profile in hotspot-8 | hotspot-11 | hotspot-17 | hotspot-21 | hotspot-25) ;; *) profile=@PROFILE@ ;; esac
fi
case $profile in jvms | hotspot-8 | hotspot-11 | hotspot-17 | hotspot-21 | hotspot-25) ;; *) usage 2 >&2 ;; esac
echo "profile $profile"

status=0
for tier in [1-"$last_tier"]-*; do
    [ -d "$tier" ] || continue
    passed=0 total=0
    for test in "$tier"/*/*; do
        [ -d "$test" ] || continue
        [ -f "$test/skipped.$profile" ] && continue
        expected=$test/expected.$profile.txt
        [ -f "$expected" ] || expected=$test/expected.txt
        total=$((total + 1))
        # HotSpot prints its own warnings to standard output. The arguments are meant to be split.
        # shellcheck disable=SC2046
        if (cd "$test" && "$java" "$@" $(cat arguments.txt) 2>/dev/null </dev/null) |
            sed '/^\[[0-9.,]*s\]\[warning\]/d' | cmp -s - "$expected"; then
            passed=$((passed + 1))
        else
            echo "FAILED $test"
            status=1
        fi
    done
    echo "$tier: $passed of $total passed"
done
exit $status
