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
task tuning rename 'Rename draft.md to final.md.' \
  'echo essay > draft.md' '[ ! -e draft.md ] && grep -q essay final.md'
task tuning copy 'Make a copy of notes.txt called notes.bak.' \
  'printf "one\ntwo\n" > notes.txt' 'grep -q two notes.txt && cmp notes.txt notes.bak'
task tuning folders 'Create the folders src and docs.' \
  ':' '[ -d src ] && [ -d docs ]'
task tuning executable 'Make run.sh executable.' \
  'printf "#!/bin/sh\necho ran\n" > run.sh' '[ "$(./run.sh)" = ran ]'
task tuning word 'Replace every "colour" with "color" in style.txt.' \
  'printf "colour: red\nsize: 2\nborder colour: blue\n" > style.txt' '[ "$(xargs < style.txt)" = "color: red size: 2 border color: blue" ]'
task tuning join 'Join part1.txt and part2.txt into a file named whole.txt.' \
  'echo first > part1.txt; echo second > part2.txt' '[ "$(xargs < whole.txt)" = "first second" ]'
task tuning lookup 'What version is given in package.json?' \
  'echo "{\"name\": \"demo\", \"version\": \"4.7.1\"}" > package.json' 'grep -qF 4.7.1 <<< "$ANSWER" && grep -q demo package.json'
task tuning filter 'Save the lines of app.log that contain ERROR in errors.txt.' \
  'printf "INFO up\nERROR disk\nINFO ok\nERROR net\n" > app.log' '[ "$(xargs < errors.txt)" = "ERROR disk ERROR net" ]'
task tuning bash-script 'Write a bash script hello.sh that prints Hello, world.' \
  ':' 'bash hello.sh | grep -qi "hello, world"'
task tuning predicate 'Write even.py with a function is_even(n) that returns True for even numbers.' \
  ':' 'python3 -c "from even import is_even; assert is_even(4) and not is_even(7)"'
task tuning operator 'The function area in shapes.py should multiply width by height, but it does not. Fix it.' \
  'printf "def area(width, height):\n    return width + height\n" > shapes.py' 'python3 -c "from shapes import area; assert area(3, 4) == 12"'
task tuning bracket 'Fix the syntax error in total.py.' \
  'printf "prices = [1, 2, 3]\nprint(sum(prices)\n" > total.py' '[ "$(python3 total.py)" = 6 ]'

# Set aside: run these to get a score, and do not tune on what you see. If you do, move them
# up, and write new ones before you change anything.

task set-aside rename-folder 'Rename the folder pics to photos.' \
  'mkdir pics; echo sea > pics/a.txt' '[ ! -e pics ] && grep -q sea photos/a.txt'
task set-aside backup 'Copy budget.csv into a new folder named backup.' \
  'echo rent,900 > budget.csv' 'grep -q rent budget.csv && cmp budget.csv backup/budget.csv'
task set-aside remove 'Remove the folder build and everything in it.' \
  'mkdir -p build/deep; touch build/deep/a.o main.c' '[ "$(ls)" = main.c ]'
task set-aside empty 'Create three empty files: a.log, b.log and c.log.' \
  ':' '[ "$(ls | xargs)" = "a.log b.log c.log" ] && [ -z "$(cat ./*.log)" ]'
task set-aside first 'Save the first three lines of poem.txt in start.txt.' \
  'printf "rain\nwind\nsnow\nhail\nfog\n" > poem.txt' '[ "$(xargs < start.txt)" = "rain wind snow" ] && grep -q fog poem.txt'
task set-aside upper 'Write the text of quiet.txt to loud.txt in capital letters.' \
  'echo "good morning" > quiet.txt' '[ "$(cat loud.txt)" = "GOOD MORNING" ]'
task set-aside archive 'Pack the folder site into site.tar.gz.' \
  'mkdir site; echo hi > site/index.html' 'tar -tzf site.tar.gz | grep -q index.html'
task set-aside drop-line 'Remove the line "banana" from fruit.txt.' \
  'printf "apple\nbanana\ncherry\n" > fruit.txt' '[ "$(xargs < fruit.txt)" = "apple cherry" ]'
task set-aside flag 'Set debug to false in settings.yaml.' \
  'printf "name: shop\ndebug: true\nworkers: 4\n" > settings.yaml' '[ "$(xargs < settings.yaml)" = "name: shop debug: false workers: 4" ]'
task set-aside typo 'Correct "recieve" to "receive" in letter.txt.' \
  'printf "Dear all,\nYou will recieve it soon.\n" > letter.txt' '[ "$(xargs < letter.txt)" = "Dear all, You will receive it soon." ]'
task set-aside author 'Who is the author in book.toml?' \
  'printf "title = \"Emma\"\nauthor = \"Jane Austen\"\n" > book.toml' 'grep -q Austen <<< "$ANSWER" && grep -q Emma book.toml'
task set-aside words 'How many words are in essay.txt?' \
  'yes word | head -43 | xargs > essay.txt' 'grep -qw 43 <<< "$ANSWER" && [ "$(wc -w < essay.txt)" = 43 ]'
task set-aside table 'Create cities.csv with the header city,country and the row Paris,France.' \
  ':' '[ "$(xargs < cities.csv)" = "city,country Paris,France" ]'
task set-aside sum 'Write a Python script hundred.py that prints the sum of the numbers from 1 to 100.' \
  ':' 'python3 hundred.py | grep -qw 5050'
task set-aside argument 'Write a bash script say.sh that prints its first argument.' \
  ':' '[ "$(bash say.sh tiger lion)" = tiger ]'
task set-aside reverse 'Write flip.py with a function flip(text) that returns the text reversed.' \
  ':' 'python3 -c "from flip import flip; assert flip(\"abc\") == \"cba\""'
task set-aside largest 'The function largest in stats.py returns the smallest number. Fix it.' \
  'printf "def largest(numbers):\n    return min(numbers)\n" > stats.py' 'python3 -c "from stats import largest; assert largest([2, 9, 4]) == 9"'
task set-aside no-return 'double in maths.py returns None. Make it return its result.' \
  'printf "def double(n):\n    result = n * 2\n" > maths.py' 'python3 -c "from maths import double; assert double(4) == 8"'
task set-aside quote 'welcome.py does not run because of a syntax error. Repair it.' \
  'printf "name = \"Sam\nprint(\"Welcome\", name)\n" > welcome.py' '[ "$(python3 welcome.py)" = "Welcome Sam" ]'
task set-aside equals 'Fix the syntax error in check.py.' \
  'printf "level = 3\nif level = 3:\n    print(\"top\")\n" > check.py' '[ "$(python3 check.py)" = top ]'
