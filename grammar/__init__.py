"""The lark grammars, installed as `symbn.grammar`."""
