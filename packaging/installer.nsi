; The players' download. makensis -DPROGRAM=FOLDER -DOUT=FILE packaging/installer.nsi, after packaging/assemble.
; -DCOMPRESS=off saves minutes, for a file that is only to be tested.
Target amd64-unicode
!define /ifndef COMPRESS auto
!define ICON "Lib\site-packages\tui\tray\tapster.ico"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tapster"
!include LogicLib.nsh

Name Tapster
OutFile "${OUT}"
Icon "../tui/tray/tapster.ico"
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor zlib
SetCompress ${COMPRESS}
AutoCloseWindow true
BrandingText " "
UninstallText "This removes Tapster. Your matches and settings stay in $LOCALAPPDATA\tapster."

Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

; The folder is emptied, so it is always this one, whatever the command line says.
!macro RemoveProgram
    StrCpy $INSTDIR "$LOCALAPPDATA\Programs\Tapster"
    ${If} ${FileExists} "$INSTDIR\python311.dll"
        ExecWait '"$INSTDIR\pythonw.exe" -m tui.tray --quit'
        ; Windows lets nobody write to a library that is loaded. The daemon's children need a moment to end.
        StrCpy $1 0
        ${Do}
            ClearErrors
            FileOpen $0 "$INSTDIR\python311.dll" a
            ${IfNot} ${Errors}
                FileClose $0
                ${Break}
            ${EndIf}
            IntOp $1 $1 + 1
            ${If} $1 > 20
                MessageBox MB_RETRYCANCEL "Close Tapster's windows, and try again." /SD IDCANCEL IDRETRY +2
                Abort "Tapster is still running."
            ${EndIf}
            Sleep 500
        ${Loop}
    ${EndIf}
    SetOutPath "$TEMP"
    RMDir /r "$INSTDIR"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${PROGRAM}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    WriteRegStr HKCU "${ENTRY}" DisplayName Tapster
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\${ICON}"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'

    ; A shortcut starts in this folder, where files that a command writes outlive an upgrade.
    SetOutPath "$PROFILE"
    CreateShortcut "$SMPROGRAMS\Tapster.lnk" "$INSTDIR\pythonw.exe" "-m tui.tray" "$INSTDIR\${ICON}"
    CreateShortcut "$SMPROGRAMS\Tapster commands.lnk" "$INSTDIR\bin\prompt.cmd" "" "$INSTDIR\${ICON}"
    ${IfNot} ${Silent}
        Exec '"$INSTDIR\pythonw.exe" -m tui.tray'
    ${EndIf}
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$SMPROGRAMS\Tapster.lnk"
    Delete "$SMPROGRAMS\Tapster commands.lnk"
    DeleteRegKey HKCU "${ENTRY}"
    DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" Tapster
SectionEnd
