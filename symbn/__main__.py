from symbn.cli import main

main()
