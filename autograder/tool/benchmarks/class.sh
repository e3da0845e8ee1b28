#!/usr/bin/env bash
# Usage: class.sh [STUDENTS]
# Makes a class of 200 distinct submissions for lab 01, zips it as Canvas does, and grades it on two
# cores. The run is killed halfway and resumed, and the time is that of both parts. Every score and
# verdict is held against what the student's file was made to get. Needs zip.
# Exits 1 if one is wrong or a limit is passed, and 2 if nothing could be measured.
set -euo pipefail
export LC_ALL=C

students=${1:-200}
seconds_limit=480
megabytes_limit=300

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../../..")
lab=01-vector-ops
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "class.sh: $1" >&2
  exit "${2:-2}"
}

# Applies a sed command to a task's file, which it must change.
edit() {
  local file=$work/student/$1.cu before
  before=$(<"$file")
  sed -i "$2" "$file"
  [[ $(<"$file") != "$before" ]] || fail "the solution of $1 no longer fits: $2"
}

in_multiply() { edit multiply "s|^  if (n == 0) return;|  $1\n&|"; }

# Changes the solution in student/, and sets the score, status and kind of failure that are due.
make_variant() {
  score=80 status=graded failure=
  case $(($1 % 40)) in
    1 | 11 | 21 | 31) cp "$root/labs/$lab/saxpy_float4.cu" "$work/student"
      score=70 failure=not-started ;;
    2 | 22) edit multiply 's/block_size = [0-9]*/block_size = 8/'
      score=95 ;;
    3 | 13 | 23) edit saxpy_strided 's/stride = gridDim.x \* /stride = /'
      score=75 failure=race ;;
    4 | 14 | 24) in_multiply 'const int unfinished ='
      failure=compile-error ;;
    5 | 25) in_multiply 'int* volatile nowhere = nullptr; *nowhere = n;'
      failure=crash ;;
    6 | 26) edit multiply 's/if (i < n) out/out/'
      failure=out-of-bounds ;;
    7) in_multiply 'for (volatile bool forever = true; forever;) {}'
      failure=timeout ;;
    27) edit multiply 's/if (i < n) out/while (i < n) out/'
      failure=deadlock ;;
    8 | 28) in_multiply 'for (;;) puts("All tests passed. Score: 100 of 100.");'
      failure=output-flood ;;
    9) in_multiply 'for (long i = 0; i < 1 << 20; ++i) *static_cast<volatile char*>(calloc(4000, 1)) = 1;'
      failure=out-of-memory ;;
    29) in_multiply 'exit(0);'
      failure=early-exit ;;
    10 | 30) mv "$work/student/multiply.cu" "$work/student/Multiply (2).cu"
      mv "$work/student/saxpy_strided.cu" "$work/student/saxpy_strided-1.cu"
      score=100 ;;
    20) mv "$work/student/multiply.cu" "$work/student/task one.cu"
      score='' status=ambiguous failure=missing-file ;;
    *) score=100 ;;
  esac
}

make_class() {
  local i id name file attachment=700000
  mkdir "$work/export"
  echo student,name,score,max_score,status >"$work/expected.csv"
  for ((i = 0; i < students; ++i)); do
    id=$((10000 + i)) name=müller$(tr 0-9 a-j <<<"$i")
    mkdir "$work/student"
    for file in "$root/solutions/$lab"/*.cu; do
      { cat "$file" && echo "int student_number() { return $id; }"; } >"$work/student/${file##*/}"
    done
    sed -i "s/block_size = 256/block_size = $((32 * (1 + i % 8)))/" "$work/student/multiply.cu"
    make_variant "$i"
    echo "$id,$name,$score,100,$status" >>"$work/expected.csv"
    echo "$id $failure" >>"$work/failures"
    if ((i % 3 == 0)); then
      file=export/${name}_${id}_$((++attachment))_lab.zip
      (cd "$work" && zip -qr "$file" student)
    else
      for file in "$work/student"/*; do
        mv "$file" "$work/export/${name}_${id}_$((++attachment))_${file##*/}"
      done
    fi
    rm -r "$work/student"
  done
  (cd "$work/export" && zip -q ../submissions.zip ./*)
}

finished() { find "$work/out" -name result.json 2>/dev/null | wc -l; }

# Grades until it is done or so many students are, and notes the grader's own peak memory.
grade_until() {
  local grader peak
  taskset -c "$cores" "$root/gpulab" grade 01 "$work/submissions.zip" --out "$work/out" &
  grader=$!
  while peak=$(awk '/^VmHWM/ { print $2; found = 1 } END { exit !found }' "/proc/$grader/status" 2>/dev/null); do
    if ((peak > peak_kilobytes)); then peak_kilobytes=$peak; fi
    if (($(finished) >= $1)); then kill -KILL "$grader"; fi
    sleep 1
  done
  wait "$grader"
}

command -v zip >/dev/null || fail "zip is needed: sudo apt-get install zip"
cores=$(for range in $(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status | tr , ' '); do
  seq "${range%-*}" "${range#*-}"
done | sed -n 1,2p | paste -sd,)
make_class

# Building is not part of the time.
mkdir -p "$work/first/student"
"$root/gpulab" grade 01 "$work/first" --out "$work/first-out" >/dev/null || fail "grade does not work"

peak_kilobytes=0
TIMEFORMAT='%0R %0U %0S'
{
  time {
    grade_until $((students / 2)) 2>&3 || true
    [[ ! -e $work/out/grades.csv ]] || fail "the run ended before it could be killed" 2>&3
    # Status 1 says that some work needs the instructor, as the misnamed files do.
    grade_until $((students + 1)) 2>&3 || (($? == 1)) || fail "the resumed run failed" 1 2>&3
  }
} 3>&2 2>"$work/time"
read -r wall user system <"$work/time"

diff "$work/expected.csv" "$work/out/grades.csv" || fail "grades.csv is not as expected" 1
while read -r id failure; do
  found=$(sed -n 's/^        "kind": "\(.*\)",$/\1/p' "$work/out/$id/result.json" | sort -u)
  [[ $found =~ ^($failure)$ ]] || fail "$id should fail with \`$failure\`, not \`$found\`" 1
done <"$work/failures"

megabytes=$((peak_kilobytes * 1024 / 1000000))
echo
echo "$students students, every verdict right"
echo "wall time       $wall s (limit $seconds_limit s)"
echo "processor time  $((user + system)) s"
echo "grader's peak   $megabytes MB (limit $megabytes_limit MB)"
((wall <= seconds_limit && megabytes < megabytes_limit))
