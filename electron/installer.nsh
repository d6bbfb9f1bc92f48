; Chromium's sandbox runs as a restricted app package. On some computers such a package may not read a folder that was
; installed for one user, and Muster would then exit before showing a window. S-1-15-2-2 is all restricted packages.
!macro customInstall
  nsExec::Exec '"$SYSDIR\icacls.exe" "$INSTDIR" /grant *S-1-15-2-2:(OI)(CI)(RX) /Q'
  Pop $0
!macroend
