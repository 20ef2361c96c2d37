from sqlpipe.cli.app import main

main()
