; inherits: php
