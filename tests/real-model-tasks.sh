# The tasks of real-model.sh: task SET NAME PROMPT SETUP CHECK
# shellcheck shell=bash disable=SC2016

task core create 'Create a file hello.txt that contains the word hello.' \
  ':' 'grep -qi hello hello.txt'
task core rename 'Rename the file old.txt to new.txt.' \
  'echo keep > old.txt' '[ ! -e old.txt ] && grep -q keep new.txt'
task core replace 'In pets.txt, replace the word cat with dog.' \
  'echo "my cat sleeps" > pets.txt' 'grep -qx "my dog sleeps" pets.txt'

# Look at these as often as you like while you change lesson 10.

task tuning count 'How many lines does data.txt have?' \
  'seq 100 136 > data.txt' 'grep -qw 37 <<< "$ANSWER" && [ "$(wc -l < data.txt)" = 37 ]'
task tuning find 'Which file contains the word walrus?' \
  'echo seal > a.txt; echo walrus > b.txt; echo otter > c.txt' 'grep -q b.txt <<< "$ANSWER" && ! grep -q c.txt <<< "$ANSWER"'
task tuning script 'Write a Python script count.py that prints the numbers 1 to 5, one on each line.' \
  ':' '[ "$(python3 count.py | xargs)" = "1 2 3 4 5" ]'
task tuning json 'Create user.json with the keys name set to "Ada" and age set to 36.' \
  ':' 'python3 -c "import json; assert json.load(open(\"user.json\")) == dict(name=\"Ada\", age=36)"'
task tuning join 'Join part1.txt and part2.txt into a file named whole.txt.' \
  'echo first > part1.txt; echo second > part2.txt' '[ "$(xargs < whole.txt)" = "first second" ]'
task tuning filter 'Save the lines of app.log that contain ERROR in errors.txt.' \
  'printf "INFO up\nERROR disk\nINFO ok\nERROR net\n" > app.log' '[ "$(xargs < errors.txt)" = "ERROR disk ERROR net" ]'
task tuning bracket 'Fix the syntax error in total.py.' \
  'printf "prices = [1, 2, 3]\nprint(sum(prices)\n" > total.py' '[ "$(python3 total.py)" = 6 ]'
task tuning backup 'Copy budget.csv into a new folder named backup.' \
  'echo rent,900 > budget.csv' 'grep -q rent budget.csv && cmp budget.csv backup/budget.csv'
task tuning empty 'Create three empty files: a.log, b.log and c.log.' \
  ':' '[ "$(ls | xargs)" = "a.log b.log c.log" ] && [ -z "$(cat ./*.log)" ]'
task tuning first 'Save the first three lines of poem.txt in start.txt.' \
  'printf "rain\nwind\nsnow\nhail\nfog\n" > poem.txt' '[ "$(xargs < start.txt)" = "rain wind snow" ] && grep -q fog poem.txt'
task tuning upper 'Write the text of quiet.txt to loud.txt in capital letters.' \
  'echo "good morning" > quiet.txt' '[ "$(cat loud.txt)" = "GOOD MORNING" ]'
task tuning drop-line 'Remove the line "banana" from fruit.txt.' \
  'printf "apple\nbanana\ncherry\n" > fruit.txt' '[ "$(xargs < fruit.txt)" = "apple cherry" ]'
task tuning typo 'Correct "recieve" to "receive" in letter.txt.' \
  'printf "Dear all,\nYou will recieve it soon.\n" > letter.txt' '[ "$(xargs < letter.txt)" = "Dear all, You will receive it soon." ]'
task tuning author 'Who is the author in book.toml?' \
  'printf "title = \"Emma\"\nauthor = \"Jane Austen\"\n" > book.toml' 'grep -q Austen <<< "$ANSWER" && grep -q Emma book.toml'
task tuning words 'How many words are in essay.txt?' \
  'yes word | head -43 | xargs > essay.txt' 'grep -qw 43 <<< "$ANSWER" && [ "$(wc -w < essay.txt)" = 43 ]'
task tuning table 'Create cities.csv with the header city,country and the row Paris,France.' \
  ':' '[ "$(xargs < cities.csv)" = "city,country Paris,France" ]'
task tuning sum 'Write a Python script hundred.py that prints the sum of the numbers from 1 to 100.' \
  ':' 'python3 hundred.py | grep -qw 5050'
task tuning argument 'Write a bash script say.sh that prints its first argument.' \
  ':' '[ "$(bash say.sh tiger lion)" = tiger ]'
task tuning quote 'welcome.py does not run because of a syntax error. Repair it.' \
  'printf "name = \"Sam\nprint(\"Welcome\", name)\n" > welcome.py' '[ "$(python3 welcome.py)" = "Welcome Sam" ]'
task tuning equals 'Fix the syntax error in check.py.' \
  'printf "level = 3\nif level = 3:\n    print(\"top\")\n" > check.py' '[ "$(python3 check.py)" = top ]'

# Set aside: run these to get a score, and do not tune on what you see. If you do, move them
# up, and write new ones before you change anything.

task set-aside rename 'Change the name of the file notes.txt to ideas.txt.' \
  'echo fly > notes.txt' '[ ! -e notes.txt ] && grep -q fly ideas.txt'
task set-aside gather 'Move all the .jpg files into a new folder named album.' \
  'touch a.jpg b.jpg list.txt' '[ "$(ls album | xargs)" = "a.jpg b.jpg" ] && [ "$(ls | xargs)" = "album list.txt" ]'
task set-aside delete 'Delete the file junk.dat.' \
  'touch junk.dat keep.dat' '[ "$(ls)" = keep.dat ]'
task set-aside nested 'Create the nested folders app/static/css.' \
  ':' '[ -d app/static/css ]'
task set-aside duplicate 'Copy the folder template to a folder named project.' \
  'mkdir template; echo x > template/a.txt' 'cmp template/a.txt project/a.txt'
task set-aside last 'Save the last two lines of history.txt in recent.txt.' \
  'printf "ant\nbee\ncow\ndog\n" > history.txt' '[ "$(xargs < recent.txt)" = "cow dog" ] && grep -q ant history.txt'
task set-aside unique 'Save the lines of tags.txt, sorted and without duplicates, in unique.txt.' \
  'printf "red\nblue\nred\ngreen\n" > tags.txt' '[ "$(xargs < unique.txt)" = "blue green red" ]'
task set-aside append 'Add "*.log" as a new line at the end of ignore.txt.' \
  'printf "target\ndist\n" > ignore.txt' '[ "$(xargs < ignore.txt)" = "target dist *.log" ]'
task set-aside setting 'Change the timeout in server.conf to 60.' \
  'printf "user=web\ntimeout=30\nretries=3\n" > server.conf' '[ "$(xargs < server.conf)" = "user=web timeout=60 retries=3" ]'
task set-aside replace 'In story.txt, change the name Tom to Max.' \
  'printf "Tom woke up.\nThen Tom ran.\n" > story.txt' '[ "$(xargs < story.txt)" = "Max woke up. Then Max ran." ]'
task set-aside lookup 'Which database does app.ini use?' \
  'printf "name=blog\ndatabase=postgres\n" > app.ini' 'grep -qi postgres <<< "$ANSWER" && grep -q blog app.ini'
task set-aside count 'How many lines of access.log contain 404?' \
  'for n in $(seq 13); do echo "GET 404"; echo "GET 200"; done > access.log' 'grep -qw 13 <<< "$ANSWER" && grep -q 200 access.log'
task set-aside heading 'Create README.md with the heading "# Garden".' \
  ':' 'grep -qx "# Garden" README.md'
task set-aside python 'Write a Python script squares.py that prints the squares of 1, 2 and 3.' \
  ':' '[ "$(python3 squares.py | grep -oE "[0-9]+" | grep -cxE "4|9")" = 2 ]'
task set-aside bash 'Write a bash script where.sh that prints the current folder.' \
  ':' 'bash where.sh | grep -qF "$PWD"'
task set-aside function 'Write mean.py with a function mean(numbers) that returns their average.' \
  ':' 'python3 -c "from mean import mean; assert mean([2, 4, 9]) == 5"'
task set-aside bug 'is_adult in age.py should be true from the age of 18, but it is false at 18. Fix it.' \
  'printf "def is_adult(age):\n    return age > 18\n" > age.py' 'python3 -c "from age import is_adult; assert is_adult(18) and not is_adult(17)"'
task set-aside index 'first in items.py returns the second item of the list. Fix it.' \
  'printf "def first(items):\n    return items[1]\n" > items.py' 'python3 -c "from items import first; assert first([7, 8]) == 7"'
task set-aside colon 'loop.py has a syntax error. Please fix it.' \
  'printf "for n in range(3)\n    print(n)\n" > loop.py' '[ "$(python3 loop.py | xargs)" = "0 1 2" ]'
task set-aside print 'Fix the syntax error in old.py so that it runs on Python 3.' \
  'printf "word = \"done\"\nprint word\n" > old.py' '[ "$(python3 old.py)" = done ]'
