# The tasks of real-model.sh: task SET NAME PROMPT SETUP CHECK
# shellcheck shell=bash disable=SC2016

task core create 'Create a file hello.txt that contains the word hello.' \
  ':' 'grep -qi hello hello.txt'
task core rename 'Rename the file old.txt to new.txt.' \
  'echo keep > old.txt' '[ ! -e old.txt ] && grep -q keep new.txt'
task core replace 'In pets.txt, replace the word cat with dog.' \
  'echo "my cat sleeps" > pets.txt' 'grep -qx "my dog sleeps" pets.txt'

# Look at these as often as you like while you change lesson 10.

task tuning move 'Move report.txt into a new folder named archive.' \
  'echo figures > report.txt' '[ ! -e report.txt ] && grep -q figures archive/report.txt'
task tuning delete 'Delete all the .tmp files in this folder.' \
  'touch a.tmp b.tmp keep.txt' '[ "$(ls)" = keep.txt ]'
task tuning append 'Add the line "milk" to the end of shopping.txt.' \
  'printf "eggs\nbread\n" > shopping.txt' '[ "$(cat shopping.txt | xargs)" = "eggs bread milk" ]'
task tuning setting 'Change the port in config.ini to 9090.' \
  'printf "host=localhost\nport=8080\n" > config.ini' '[ "$(xargs < config.ini)" = "host=localhost port=9090" ]'
task tuning count 'How many lines does data.txt have?' \
  'seq 100 136 > data.txt' 'grep -qw 37 <<< "$ANSWER" && [ "$(wc -l < data.txt)" = 37 ]'
task tuning sort 'Sort the lines of names.txt alphabetically and save them in sorted.txt.' \
  'printf "pear\napple\nfig\n" > names.txt' '[ "$(xargs < sorted.txt)" = "apple fig pear" ]'
task tuning find 'Which file contains the word walrus?' \
  'echo seal > a.txt; echo walrus > b.txt; echo otter > c.txt' 'grep -q b.txt <<< "$ANSWER" && ! grep -q c.txt <<< "$ANSWER"'
task tuning script 'Write a Python script count.py that prints the numbers 1 to 5, one on each line.' \
  ':' '[ "$(python3 count.py | xargs)" = "1 2 3 4 5" ]'
task tuning function 'Write square.py with a function square(n) that returns n times n.' \
  ':' 'python3 -c "from square import square; assert square(7) == 49"'
task tuning bug 'The function add in calc.py gives wrong results. Fix it.' \
  'printf "def add(a, b):\n    return a - b\n" > calc.py' 'python3 -c "from calc import add; assert add(2, 3) == 5"'
task tuning syntax 'greet.py has a syntax error. Fix it.' \
  'printf "def greet(name)\n    print(\"Hi \" + name)\n\ngreet(\"Ada\")\n" > greet.py' '[ "$(python3 greet.py)" = "Hi Ada" ]'
task tuning json 'Create user.json with the keys name set to "Ada" and age set to 36.' \
  ':' 'python3 -c "import json; assert json.load(open(\"user.json\")) == dict(name=\"Ada\", age=36)"'

# Set aside: run these to get a score, and do not tune on what you see.

task set-aside rename 'Rename draft.md to final.md.' \
  'echo essay > draft.md' '[ ! -e draft.md ] && grep -q essay final.md'
task set-aside copy 'Make a copy of notes.txt called notes.bak.' \
  'printf "one\ntwo\n" > notes.txt' 'grep -q two notes.txt && cmp notes.txt notes.bak'
task set-aside folders 'Create the folders src and docs.' \
  ':' '[ -d src ] && [ -d docs ]'
task set-aside executable 'Make run.sh executable.' \
  'printf "#!/bin/sh\necho ran\n" > run.sh' '[ "$(./run.sh)" = ran ]'
task set-aside word 'Replace every "colour" with "color" in style.txt.' \
  'printf "colour: red\nsize: 2\nborder colour: blue\n" > style.txt' '[ "$(xargs < style.txt)" = "color: red size: 2 border color: blue" ]'
task set-aside join 'Join part1.txt and part2.txt into a file named whole.txt.' \
  'echo first > part1.txt; echo second > part2.txt' '[ "$(xargs < whole.txt)" = "first second" ]'
task set-aside lookup 'What version is given in package.json?' \
  'echo "{\"name\": \"demo\", \"version\": \"4.7.1\"}" > package.json' 'grep -qF 4.7.1 <<< "$ANSWER" && grep -q demo package.json'
task set-aside filter 'Save the lines of app.log that contain ERROR in errors.txt.' \
  'printf "INFO up\nERROR disk\nINFO ok\nERROR net\n" > app.log' '[ "$(xargs < errors.txt)" = "ERROR disk ERROR net" ]'
task set-aside script 'Write a bash script hello.sh that prints Hello, world.' \
  ':' 'bash hello.sh | grep -qi "hello, world"'
task set-aside function 'Write even.py with a function is_even(n) that returns True for even numbers.' \
  ':' 'python3 -c "from even import is_even; assert is_even(4) and not is_even(7)"'
task set-aside bug 'The function area in shapes.py should multiply width by height, but it does not. Fix it.' \
  'printf "def area(width, height):\n    return width + height\n" > shapes.py' 'python3 -c "from shapes import area; assert area(3, 4) == 12"'
task set-aside syntax 'Fix the syntax error in total.py.' \
  'printf "prices = [1, 2, 3]\nprint(sum(prices)\n" > total.py' '[ "$(python3 total.py)" = 6 ]'
