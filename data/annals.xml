<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-annals">
    <comment>Annals campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="annals"/>
    <glob pattern="*.annals"/>
  </mime-type>
</mime-info>
