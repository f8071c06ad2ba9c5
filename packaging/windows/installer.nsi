; Installs Annals for one user, which needs no administrator. packaging/build gives VERSION, FILES and OUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
; Large enough to see that the two programs are nearly the same.
SetCompressorDictSize 96

Name Annals
OutFile "${OUT}"
BrandingText "Annals ${VERSION}"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Annals"
!define CLASSES "Software\Classes"
InstallDir "$LOCALAPPDATA\Programs\Annals"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!include MUI2.nsh
!include LogicLib.nsh
!include FileFunc.nsh
!define MUI_ICON "../../data/icon/annals.ico"
!define MUI_UNICON "../../data/icon/annals.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Annals.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Annals will be removed. Your campaigns, backups and settings stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be written to. The GM closes it, so that what is typed gets saved.
!macro WaitUntilClosed
    ${DoWhile} ${FileExists} "$INSTDIR\Annals.exe"
        ClearErrors
        FileOpen $0 "$INSTDIR\Annals.exe" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Annals is open. Close it, and then choose Retry." /SD IDCANCEL IDRETRY`
            Abort
        ${EndIf}
    ${Loop}
!macroend

Section
    !insertmacro WaitUntilClosed
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    ; A name that is typed with no folder then means one in Documents.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Annals.lnk" "$INSTDIR\Annals.exe"

    WriteRegStr HKCU "${CLASSES}\.annals" "" "Annals.Campaign"
    WriteRegStr HKCU "${CLASSES}\Annals.Campaign" "" "Annals campaign"
    WriteRegStr HKCU "${CLASSES}\Annals.Campaign\DefaultIcon" "" "$INSTDIR\Annals.exe,0"
    WriteRegStr HKCU "${CLASSES}\Annals.Campaign\shell\open\command" "" '"$INSTDIR\Annals.exe" "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${LISTING}" DisplayName Annals
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\Annals.exe"
    WriteRegStr HKCU "${LISTING}" Publisher "The Annals contributors"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

; Each file by name, and folders only if they are empty: the GM may have saved a campaign in them.
Section Uninstall
    !insertmacro WaitUntilClosed
    Delete "$INSTDIR\Annals.exe"
    Delete "$INSTDIR\bin\annals.exe"
    Delete "$INSTDIR\Licences.txt"
    Delete "$INSTDIR\Read me.txt"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR\bin"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Annals.lnk"
    DeleteRegKey HKCU "${CLASSES}\.annals"
    DeleteRegKey HKCU "${CLASSES}\Annals.Campaign"
    DeleteRegKey HKCU "${LISTING}"
    ${un.RefreshShellIcons}
SectionEnd
