#!/usr/bin/env python
from pwuca_site.cli import main

if __name__ == "__main__":
    main()
