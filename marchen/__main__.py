from marchen.cli import main

main()
