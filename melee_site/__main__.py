from melee_site.cli import main

main()
